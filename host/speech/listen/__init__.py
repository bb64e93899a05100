"""Sound to decisions. `question.py` has the way through, and `accept.py` the rules."""
