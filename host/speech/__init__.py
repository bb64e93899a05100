"""Audio in to words, text to audio, and model files. It knows no game. Audio libraries load in workers."""
