"""Whether assembled probabilities fit together."""
