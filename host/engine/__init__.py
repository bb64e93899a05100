"""The rules: immutable state, a move in, events out. No I/O, clock or wording."""
