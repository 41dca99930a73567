"""A student's copy of a lesson, the file that they hand in, and its marks."""
