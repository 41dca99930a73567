"""The canvas's scripts and styles, for a host to put on its page."""

from aggviz.drawing.assets import web_source

_VIEWER = ("camera.js", "player.js", "snapshot.js", "report.js")
_GESTURES = ("morph.js", "outbox.js", "handles.js", "buttons.js", "controls.js")
_TOOLS = ("fields.js", "menus.js", "shortcuts.js", "lights.js", "tabs.js", "pages.js", "store.js")


def viewer_script() -> str:
    """What works with no Python behind it: turning the 3D board, playing the path and saving a PNG."""
    return web_source("aggviz.canvas", *_VIEWER)


def live_script() -> str:
    """The viewer, and `mount`, with which a host makes the picture answer gestures."""
    return web_source("aggviz.canvas", *_VIEWER, *_GESTURES, *_TOOLS, "live.js")


def canvas_style() -> str:
    return web_source("aggviz.canvas", "canvas.css", "handles.css", "screen.css", "list.css")


def report_style() -> str:
    return web_source("aggviz.canvas", "canvas.css", "handles.css", "report.css")
