"""The dialogue: an input and the time in, effects out. No I/O, and no game by name."""
