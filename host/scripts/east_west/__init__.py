"""What the host says and understands in East and West."""
