"""Votes question by question, in the triangle of right, leading wrong answer and the rest."""
