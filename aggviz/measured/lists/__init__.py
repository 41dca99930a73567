"""Raw lists, a row per item: their intersection and union, counted and made into measured outputs."""
