"""Trains the gist of a sentence."""
