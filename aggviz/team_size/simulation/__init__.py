"""A simulated team, whose picture needs no data."""
