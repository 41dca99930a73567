"""The parts of the Measured page."""
