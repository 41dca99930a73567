"""The marks that mean the same on every page. Each is drawn round (0, 0).

Ink is `currentColor`. Paper is white, and the `paper` and `halo` classes let a dark page override that.
"""

from functools import cache
from math import cos, pi, sin

from aggviz.drawing.markup import Markup, joined, tag
from aggviz.drawing.palette import COHERENT, agent_colour

INK = "currentColor"
# A sheet is shown at least 325 pixels wide, where type of this size is 11 pixels high.
SMALLEST_TYPE = 15.0
BADGE_RADIUS = 12.0


@cache
def badge(agent: int, *, pinned: bool = False) -> Markup:
    """An agent's colour and number: round if it is prompted, square if it is pinned."""
    r = BADGE_RADIUS
    rim: dict[str, str | float] = {"rx": 3 if pinned else r, "stroke": "#fff", "stroke_width": 1.5, "class_": "halo"}
    body = tag("rect", x=-r, y=-r, width=2 * r, height=2 * r, fill=agent_colour(agent), **rim)
    digit = tag(
        "text", str(agent + 1), y=5.3, font_size=SMALLEST_TYPE, font_weight=700, text_anchor="middle", fill="#fff"
    )
    return joined([body, digit])


@cache
def star(radius: float = 16) -> Markup:
    reaches = [(radius * (0.46 if point % 2 else 1), point * pi / 5) for point in range(10)]
    points = " ".join(f"{reach * sin(angle):.1f},{-reach * cos(angle):.1f}" for reach, angle in reaches)
    return tag("polygon", points=points, fill=INK, stroke="#fff", stroke_width=1.3, class_="halo")


@cache
def ring(radius: float = 9) -> Markup:
    return tag("circle", r=radius, fill="none", stroke=COHERENT, stroke_width=4, pointer_events="all")


@cache
def diamond() -> Markup:
    """The repair under the log score. It is small enough to show inside the ring."""
    return tag("path", d="M0 -7L7 0L0 7L-7 0Z", fill=COHERENT, stroke="#fff", stroke_width=1.3, class_="halo")


def target() -> Markup:
    cross = "M-13 0H-4M4 0H13M0 -13V-4M0 4V13"
    return tag("g", tag("circle", r=8.5), tag("path", d=cross), fill="none", stroke=INK, stroke_width=2)


@cache
def dot(colour: str, radius: float = 3.5) -> Markup:
    return tag("circle", r=radius, fill=colour)


@cache
def knob(colour: str = INK, radius: float = 6) -> Markup:
    """An open circle: something to drag."""
    return tag("circle", r=radius, fill="#fff", stroke=colour, stroke_width=2, class_="paper")


def shifted(glyph: Markup, x: float, y: float) -> Markup:
    return tag("g", glyph, transform=f"translate({x:.1f} {y:.1f})") if x or y else glyph
