"""The dialogue, which turns an input and the time into effects. It does no I/O, and names no game."""
