"""SVG sheets with labels that keep out of the way. Knows no scenes."""
