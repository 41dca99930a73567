"""A scene's live picture and verdict: messages come in, and markup goes out. It knows no host."""
