"""What the host says in any game."""
