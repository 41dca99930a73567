"""Measured outputs: whether the aggregate reached what no prompt did."""
