"""Sweeps and searches over scenes."""
