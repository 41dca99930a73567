"""What a table of forecasts shows: a module for each section, with its sentences, charts and tables."""
