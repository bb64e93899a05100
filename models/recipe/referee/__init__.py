"""Trains the referee, the small network in `host.speech.referee`."""
