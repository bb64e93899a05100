"""The host's script: what it says for each event, and the phrases that it understands."""
