"""The Learn page: lessons, and the talks that teachers build."""
