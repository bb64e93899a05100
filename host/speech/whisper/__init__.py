"""Whisper, the recogniser for whole sentences."""
