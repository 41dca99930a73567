"""The canvas as a notebook widget."""
