"""Vosk, as the first pass and as the recogniser that needs no download."""
