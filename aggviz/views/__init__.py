"""Drawings, charts, sentences and exports."""
