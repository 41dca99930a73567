"""A table of forecasts: `cliques` gathers its rows, `table_audit` audits them, and `findings` reports on them."""
