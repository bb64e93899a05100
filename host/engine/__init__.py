"""The rules, which turn an immutable state and a move into a new state and events. They have no I/O, clock or words."""
