"""The diagnostics of Fortuna and Bertalanič (arXiv:2611.16315), for quantities above 0."""
