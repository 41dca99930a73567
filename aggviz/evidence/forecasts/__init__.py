"""A table of forecasts: `cliques` gathers its rows, and `study` audits them."""
