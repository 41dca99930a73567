"""Cones, polytopes and linear programs. Knows no agents."""
