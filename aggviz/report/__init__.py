"""Findings, and how they become text, HTML and charts."""
