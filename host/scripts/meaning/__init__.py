"""What a sentence means, decided from its text alone. Speech and typed lines both come here, by `situation`.

`sentences` is the table of how people put things. `requests`, `answers` and `players` each read one kind of sentence.
"""
