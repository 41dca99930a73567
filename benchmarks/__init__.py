"""Speed and memory, measured side by side with baselines. Run them with `make bench`."""
