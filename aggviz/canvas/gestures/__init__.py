"""What dragging on a board means."""
