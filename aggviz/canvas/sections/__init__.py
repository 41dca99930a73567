"""The list beside the picture, which is both its legend and its editor. Each section is a function of a Form."""
