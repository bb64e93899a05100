"""Turning text into an `Intent`.

`commands` and `wordings` are the tables. `sentences` reads what was said: `listed` matches it as a whole against the
tables, and failing that `classifier` proposes something. `typed` adds the short forms of the keyboard.
"""
