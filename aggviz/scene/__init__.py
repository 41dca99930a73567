"""The immutable Scene, its edits, files and links."""
