"""Sentences, tables and charts about coherence."""
