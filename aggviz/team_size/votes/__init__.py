"""Teams that answer with their most common answer."""
