"""The recipe for the built-in Vosk model. See models/README.md."""
