"""Team size, in words and pictures."""
