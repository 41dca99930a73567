"""The Learn page, and Explore's way into a lesson."""
