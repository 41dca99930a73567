"""The three tools of the What if page."""
