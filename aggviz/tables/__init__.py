"""The one table reader and writer, and intervals. Describe a table with `schema`, and read it with `reader`."""
