"""Screens: full-screen, plain lines and JSON lines. They show the conductor's messages and post keys."""
