"""The logs of evaluation harnesses, as records with a question, an estimate and a truth."""
