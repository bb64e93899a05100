"""What the host says and understands in Six Honest Serving Men."""
