"""Tunes Whisper tiny.en for short sentences at a table."""
