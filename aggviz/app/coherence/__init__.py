"""The two halves of the Coherence page: one quote, and a table of forecasts."""
