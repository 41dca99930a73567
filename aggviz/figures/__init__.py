"""Figures that need a compiled renderer, and so cannot be made in a published page."""
