"""The one table reader. Describe a table with `layout`, read it with `reader`, and write one with `writer`."""
