"""A scene as LaTeX to paste."""
