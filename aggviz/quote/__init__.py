"""One scene's probabilities, audited: sentences, tables and charts."""
