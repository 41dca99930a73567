"""The buttons and menus round the picture. Each is a function of a Form."""
