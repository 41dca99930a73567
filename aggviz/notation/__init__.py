"""Numbers, inequalities and relations, as text."""
