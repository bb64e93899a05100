"""Sound to decisions, and text to sound. It knows no game, and `audio` is the way in."""
