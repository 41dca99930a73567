"""Lessons and talks, as data."""
