"""Measured outputs, in words and pictures."""
