"""A live canvas as static files, with Python running in the reader's browser."""
