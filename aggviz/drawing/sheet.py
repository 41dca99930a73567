"""One SVG picture. Shapes go down in the order drawn, then marks, labels and handles on top."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from math import atan2, degrees, inf

from aggviz.drawing.glyphs import INK, SMALLEST_TYPE
from aggviz.drawing.labels import KeptPlace, LabelPlace, LabelPlacer, fitted, text_width
from aggviz.drawing.markup import Markup, tag
from aggviz.drawing.palette import MUTED
from aggviz.drawing.plane import Spot
from aggviz.text import clipped

WIDTH, HEIGHT = 440, 420
FONT = "'Source Sans', 'Source Sans Pro', 'Segoe UI', Helvetica, Arial, sans-serif"
PRINTED_INK = "#1c2430"
UP = Spot(0, -1)
LONGEST_LABEL = 42
_WIDEST_LABEL = 310
# Two names of this width fit side by side, as at the foot of the triangle.
_WIDEST_NAME = 195
_MOST_HIDDEN_BY_AN_ASIDE = 110
# How far a line of text stands below its middle, as a share of its size.
_BASELINE = 0.34
# A label further than this from its anchor is tied to it by a line.
_LONGEST_GAP_WITHOUT_LEADER = 20
_LONGEST_GAP_OF_AN_ASIDE = 40
# As in handles.css.
_TINT_SHARE = 0.78
_UNCHANGED = tag("g", data_unchanged="")


@dataclass(frozen=True)
class _Label:
    anchors: Sequence[Spot]
    text: str
    colour: str
    towards: Spot
    clearance: float
    strong: bool
    aside: bool
    # The object that it names.
    owner: str | None
    # A second line, and its colour.
    footnote: tuple[str, str] | None = None
    along: bool = False
    # Whether a line ties it to a distant anchor.
    tied: bool = True


@dataclass
class DragMemory:
    """What the drawings of one sheet share while a handle is held."""

    # Each label keeps its side of its anchor, so that none jumps about.
    places: dict[object, KeptPlace] = field(default_factory=dict)
    # The elements of each layer, as last drawn.
    layers: list[list[Markup]] = field(default_factory=list)


class Sheet:
    """`bold` gives the large type and thick lines of a projector.

    With `changes_only`, an element that is as `memory` last saw it is left for the browser to keep.
    """

    def __init__(
        self, name: str, *, bold: bool = False, memory: DragMemory | None = None, changes_only: bool = False
    ) -> None:
        self.name = name
        self._memory, self._changes_only = memory or DragMemory(), changes_only
        self._placed: Counter[object] = Counter()
        self.font_size = SMALLEST_TYPE + 1.5 if bold else SMALLEST_TYPE
        self._thickness = 1.45 if bold else 1.0
        self._room = LabelPlacer(WIDTH, HEIGHT)
        self._shapes: list[Markup] = []
        self._marks: list[Markup] = []
        self._handles: list[Markup] = []
        self._labels: list[_Label] = []
        self._heads: set[str] = set()
        self._owner: str | None = None

    @contextmanager
    def object(self, name: str) -> Iterator[None]:
        """All that is drawn inside carries `data-object`, by which the page lights it. It does not nest."""
        layers = [(layer, len(layer)) for layer in (self._shapes, self._marks, self._handles)]
        self._owner = name
        yield
        self._owner = None
        for layer, start in layers:
            if layer[start:]:
                layer[start:] = [tag("g", *layer[start:], data_object=name)]

    def add(self, shape: Markup) -> None:
        self._shapes.append(shape)

    def line(
        self, spots: Sequence[Spot], colour: str, width: float, *, keep_clear: bool = True, **style: str | float | None
    ) -> None:
        if keep_clear:
            self._room.take_line(spots)
        self._shapes.append(self.stroke(spots, colour, width, **style))

    def stroke(self, spots: Sequence[Spot], colour: str, width: float, **style: str | float | None) -> Markup:
        thick = width * self._thickness
        return tag("polyline", fill="none", stroke=colour, stroke_width=thick, **_through(spots), **style)

    def area(self, spots: Sequence[Spot], colour: str, opacity: float = 1, **style: str | float | None) -> None:
        self._shapes.append(tag("polygon", fill=colour, fill_opacity=opacity, **_through(spots), **style))

    def region(self, corners: Sequence[Spot], colour: str, band: float, opacity: float = 0.24) -> None:
        """A convex set that may be flat: a polygon is filled, and a segment or a point becomes a band."""
        if len(corners) > 2:
            self._room.take_line([*corners, corners[0]])
            self.area(corners, colour, opacity, stroke=colour, stroke_width=self._thickness * band / 4)
        elif corners:
            width = band if len(corners) == 2 else 3.2 * band
            self.line([corners[0], corners[-1]], colour, width, stroke_opacity=min(1, 2.5 * opacity))

    def hatch(self, spots: Sequence[Spot]) -> None:
        stripe = tag("path", d="M3.5 0V7", stroke=MUTED, stroke_width=1, stroke_opacity=0.55)
        tile = {"patternUnits": "userSpaceOnUse", "patternTransform": "rotate(45)"}
        self._shapes.append(tag("pattern", stripe, id=f"hatch-{self.name}", width=7, height=7, **tile))
        self.area(spots, f"url(#hatch-{self.name})")

    def stipple(self, spots: Sequence[Spot], colour: str) -> None:
        """Dots, which stay distinct over another colour where two tints would turn muddy."""
        speck, name = tag("circle", cx=4, cy=4, r=1.7, fill=colour), f"dots-{self.name}"
        self._shapes.append(tag("pattern", speck, id=name, width=8, height=8, patternUnits="userSpaceOnUse"))
        self.area(spots, f"url(#{name})")

    def arrow(self, start: Spot, end: Spot, colour: str, width: float) -> None:
        heading, size = start.to(end).unit(), min(start.distance(end), 5 + 2 * width * self._thickness)
        neck = end.moved(heading, -size)
        self.line([start, neck], colour, width)
        self.area([end, neck.moved(heading.turned(), size / 2.2), neck.moved(heading.turned(), -size / 2.2)], colour)

    def turning_arrow(self, start: Spot, end: Spot, colour: str, width: float) -> None:
        """An arrow whose head follows its line when the camera turns."""
        name = f"head-{self.name}-{colour.lstrip('#')}"
        if name not in self._heads:
            self._heads.add(name)
            head = tag("path", d="M-3 -2L1.5 0L-3 2Z", fill=colour)
            self._shapes.append(tag("marker", head, id=name, orient="auto", overflow="visible"))
        self.line([start, end], colour, width, marker_end=f"url(#{name})")

    def mark(self, spot: Spot, glyph: Markup, radius: float = 0, **style: str | float | None) -> None:
        """A glyph above the shapes. Labels keep `radius` away from it."""
        self.keep_clear(spot, radius)
        self._marks.append(placed(spot, glyph, **style))

    def control(self, element: Markup) -> None:
        """Something to drag or press, above all else."""
        self._handles.append(element)

    def keep_clear(self, spot: Spot, radius: float) -> None:
        """Ask labels to stay off this place."""
        self._room.take(spot, 2 * radius, 2 * radius)

    def keep_off(self, spots: Sequence[Spot]) -> None:
        """Ask labels to stay off this line."""
        self._room.take_line(spots)

    def label(
        self,
        anchors: Sequence[Spot],
        text: str,
        colour: str = INK,
        towards: Spot = UP,
        *,
        clearance: float = 8,
        strong: bool = False,
        aside: bool = False,
        footnote: tuple[str, str] | None = None,
    ) -> None:
        """Text beside one of the anchors, placed once all is drawn. An `aside` is dropped if there is no room."""
        self._labels.append(_Label(anchors, text, colour, towards, clearance, strong, aside, self._owner, footnote))

    def name_tip(
        self, tip: Spot, name: str, towards: Spot, *, clearance: float, footnote: tuple[str, str] | None = None
    ) -> None:
        """The name of an axis or a corner."""
        text = fitted(name, _WIDEST_NAME, self.font_size, clipped)
        self._labels.append(_Label([tip], text, INK, towards, clearance, True, False, None, footnote, tied=False))

    def label_along(
        self, start: Spot, end: Spot, text: str, colour: str, side: Spot, *, strong: bool = False, aside: bool = False
    ) -> None:
        """Text that runs beside a line, so that it cannot be taken for the name of anything else."""
        along = self.fits(text, start.distance(end))
        anchors = [start, end] if along else [start.towards(end, share) for share in (0.5, 0.3, 0.7)]
        # A line of no length is drawn as a wide dot.
        clearance = 8 if start.distance(end) > 1 else 19
        label = _Label(anchors, text, colour, side, clearance, strong, aside, self._owner, along=along)
        self._labels.append(label)

    def fits(self, text: str, length: float) -> bool:
        return text_width(text, self.font_size) < length

    def text(self, spot: Spot, text: str, colour: str = MUTED, align: str = "middle", *, room: float = WIDTH) -> None:
        """Text at a fixed, clear place, such as the number on an axis. It is cut short to fit in `room`."""
        size = self.font_size
        text = fitted(text, room, size)
        width = text_width(text, size)
        shift = {"start": width / 2, "middle": 0, "end": -width / 2}[align]
        self._room.take(Spot(spot.x + shift, spot.y), width, size)
        self._marks.append(_ink(text, colour, x=spot.x, y=spot.y + _BASELINE * size, text_anchor=align))

    def svg(self, description: str, **attributes: str | float | None) -> Markup:
        """The finished picture. Call it once: this is when the labels take their room."""
        # Asides go last, so that they never push an essential label away.
        ordered = sorted(self._labels, key=lambda label: (label.aside, not label.strong))
        labels = list(filter(None, map(self._place, ordered)))
        layers = [self._shapes, self._marks, labels, self._handles]
        earlier, self._memory.layers = self._memory.layers, layers
        if self._changes_only and earlier:
            layers = list(map(_changes, earlier, layers))
        return tag(
            "svg",
            *(tag("g", *layer) for layer in layers),
            viewBox=f"0 0 {WIDTH} {HEIGHT}",
            role="group",
            aria_label=description,
            font_family=FONT,
            font_size=self.font_size,
            stroke_linecap="round",
            stroke_linejoin="round",
            data_board=self.name,
            **attributes,
        )

    def _place(self, label: _Label) -> Markup:
        size = self.font_size
        text = fitted(label.text, _WIDEST_LABEL, size)
        width, height = text_width(text, size) * (1.06 if label.strong else 1) + 3, size + 2
        most_hidden = _MOST_HIDDEN_BY_AN_ASIDE if label.aside else inf
        style = {"class_": "label", "text_anchor": "middle", "data_object": label.owner}
        if label.along:
            start, end = sorted(label.anchors, key=lambda spot: (round(spot.x), -spot.y))
            at = self._room.take_along(start, end, width, height, label.clearance, label.towards, 3 * most_hidden)
            if at is None:
                return Markup("")
            turn = f"translate({at.x:.1f} {at.y:.1f}) rotate({degrees(atan2(end.y - start.y, end.x - start.x)):.1f})"
            return tag("g", _lettering(text, Spot(0, 0), size, label.colour, label.strong), transform=turn, **style)
        second_line = fitted(label.footnote[0], _WIDEST_LABEL, size) if label.footnote else ""
        if second_line:
            width, height = max(width, text_width(second_line, size) + 3), height + size + 1
        anchor, centre, gap, hidden = self._find(label, width, height)
        if hidden > most_hidden or (label.aside and gap > _LONGEST_GAP_OF_AN_ASIDE):
            return Markup("")
        self._room.take(centre, width, height)
        offset = Spot(round(centre.x - anchor.x, 1), round(centre.y - anchor.y, 1))
        first_line = offset.moved(UP, (size + 1) / 2) if second_line else offset
        parts = [_lettering(text, first_line, size, label.colour, label.strong)]
        if label.footnote:
            parts.append(_lettering(second_line, first_line.moved(UP, -size - 1), size, label.footnote[1]))
        if label.tied and gap > _LONGEST_GAP_WITHOUT_LEADER:
            near = Spot(offset.x - _clamp(offset.x, width / 2), offset.y - _clamp(offset.y, height / 2))
            leader = [Spot(0, 0).moved(near.unit(), label.clearance - 4), near]
            parts.append(self.stroke(leader, label.colour, 0.8, stroke_opacity=0.7))
            self._room.take_line([anchor.moved(end) for end in leader])
        return placed(anchor, *parts, **style)

    def _find(self, label: _Label, width: float, height: float) -> LabelPlace:
        kept = self._memory.places
        kind = (label.owner, len(label.anchors), label.text, label.clearance, height)
        self._placed[kind] += 1
        name = (kind, self._placed[kind])
        if name in kept and (place := self._room.carry(kept[name], label.anchors, width, height)):
            return place
        place = self._room.find(label.anchors, width, height, label.clearance, label.towards)
        kept[name] = KeptPlace(label.anchors.index(place.anchor), place)
        return place


def placed(spot: Spot, *children: Markup, **style: str | float | None) -> Markup:
    """A group whose (0, 0) is at `spot`."""
    world = ",".join(f"{value:.1f}" for value in spot.world) if spot.world else None
    return tag("g", *children, transform=f"translate({spot.x:.1f} {spot.y:.1f})", data_at=world, **style)


def _changes(earlier: list[Markup], layer: list[Markup]) -> list[Markup]:
    return [_UNCHANGED if earlier[index : index + 1] == [element] else element for index, element in enumerate(layer)]


def _through(spots: Sequence[Spot]) -> dict[str, str | None]:
    worlds = ["{:.1f},{:.1f},{:.1f}".format(*spot.world) for spot in spots if spot.world]
    return {"points": " ".join(f"{s.x:.1f},{s.y:.1f}" for s in spots), "data_through": " ".join(worlds) or None}


# Most labels keep their place beside their anchor from one move to the next.
@lru_cache(maxsize=1024)
def _lettering(text: str, centre: Spot, size: float, colour: str, strong: bool = False) -> Markup:
    """The halo keeps text readable over lines. It is a copy underneath, as slide programs ignore `paint-order`."""
    place = {"x": centre.x, "y": centre.y + _BASELINE * size, "font_weight": 600 if strong else None}
    halo = tag("text", text, stroke="#fff", stroke_width=3, fill="none", class_="halo", aria_hidden="true", **place)
    return Markup(halo + _ink(text, colour, **place))


@lru_cache(maxsize=1024)
def _ink(text: str, colour: str, **place: str | float | None) -> Markup:
    return tag("text", text, fill=_darkened(colour), class_="tint", style=f"--tint:{colour}", **place)


def _darkened(colour: str) -> str:
    """What the style sheet makes of a tint on a light page, for a picture that is saved without it."""
    if colour == INK:
        return colour
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(PRINTED_INK[1:]), strict=True)
    return "#" + bytes(round(_TINT_SHARE * tint + (1 - _TINT_SHARE) * ink) for tint, ink in channels).hex()


def _clamp(value: float, bound: float) -> float:
    return max(-bound, min(bound, value))
