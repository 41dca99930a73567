"""Things to drag and press. The browser reports each by its `data-handle` or `data-action`."""

from typing import Any

from aggviz.drawing.glyphs import INK
from aggviz.drawing.markup import Markup, tag
from aggviz.drawing.plane import Spot
from aggviz.drawing.sheet import placed

# What the browser sends to Python for a gesture or a press.
Message = dict[str, Any]
BUTTON_RADIUS = 11
_NO_OFFSET = Spot(0, 0)


def handle(
    name: str, spot: Spot, glyph: Markup, description: str, *, locked: str = "", offset: Spot = _NO_OFFSET
) -> Markup:
    """`offset` is where the glyph sits if it had to stand aside. `locked` says why it cannot be dragged."""
    reach = tag("circle", cx=offset.x, cy=offset.y, r=15, class_="reach")
    return placed(
        spot,
        tag("title", locked or description),
        reach,
        glyph,
        data_handle=name,
        data_locked="" if locked else None,
        tabindex=0,
        role="application",
        aria_label=f"{description}. {locked or 'Move it with the arrow keys.'}",
    )


def round_button(action: str, spot: Spot, symbol: str, description: str, key: str) -> Markup:
    """`symbol` is an SVG path. `key` presses the button while a handle in the same group has the focus."""
    face = tag("circle", r=BUTTON_RADIUS, stroke=INK, stroke_width=1, class_="paper")
    icon = tag("path", d=symbol, fill="none", stroke=INK, stroke_width=1.7)
    title = tag("title", f"{description} ({key})")
    return placed(spot, title, face, icon, data_action=action, data_key=key, tabindex=0, role="button", class_="aid")


def button(action: str, text: str, description: str | None = None) -> Markup:
    return tag("button", text, type="button", data_action=action, title=description, aria_label=description)
