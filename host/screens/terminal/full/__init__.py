"""The full screen, made to be read from across the table."""
