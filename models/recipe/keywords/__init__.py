"""Trains the keyword classifier, the small network in `host.speech.listen.keywords`."""
