"""Drawing and dragging the canvas without a browser."""

import re

from aggviz.canvas.messages import apply_message, fingerprint
from aggviz.canvas.page import canvas_html
from aggviz.canvas.view import View

EVERYTHING = View(hidden=frozenset())


def drag(workspace, board, handle, start, to, *, done=True, snap=True, gesture=None):
    message = {"kind": "drag", "board": board, "handle": handle, "start": start[:2], "to": to[:2], "snap": snap}
    apply_message(workspace, message | {"done": done, "gesture": gesture or object(), "base": fingerprint(workspace)})


def handles(html):
    for board, svg in re.findall(r'data-board="(\w+)"(.*?)</svg>', html):
        if 'data-grab="draw"' in svg:
            yield board, "draw", (200, 250)
        for x, y, name in re.findall(r'translate\((\S+) (\S+)\)"(?: data-at="[^"]*")? data-handle="([^"]+)"', svg):
            yield board, name, (float(x), float(y))
        for name in re.findall(r'data-grab="(walls[^"]+)"', svg):
            yield board, name, (200, 200)


def assert_drawn(workspace):
    html = canvas_html(workspace.stage())
    assert not re.search(r"\b(nan|inf)\b", html)
    return html
