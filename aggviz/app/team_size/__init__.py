"""The parts of the Team size page."""
