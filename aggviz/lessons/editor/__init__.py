"""Writing a lesson, in the app."""
