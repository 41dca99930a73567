"""Tables of forecasts, estimates and measured outputs."""
