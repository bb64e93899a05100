"""What is kept on disk: saves, settings, and the history that is read from the saves."""
