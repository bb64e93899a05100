"""Finding, checking and downloading models."""
