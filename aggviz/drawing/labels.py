"""Finding room for labels: each takes the nearby place that hides the least."""

from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import cos, hypot, pi, sin
from typing import NamedTuple
from unicodedata import east_asian_width

import numpy as np
from numpy.typing import NDArray

from aggviz.drawing.plane import Spot
from aggviz.text import shortened

# The places tried round an anchor: twelve headings at each of five gaps. Arrays of places hold all x, then all y.
_GAPS = np.repeat([0.0, 12.0, 30.0, 56.0, 90.0], 12)
_HEADINGS = np.array([[wave(turn * pi / 6) for turn in range(len(_GAPS))] for wave in (cos, sin)]).round(6)
_OUTWARDS = _HEADINGS * _GAPS
# On a slant, a box's corner is what comes nearest to the anchor.
_BESIDE = np.clip(_HEADINGS * 1.5, -1, 1)
# The places tried along a line: how far along it, and how many lines of text to one side or the other.
_SHARES = np.linspace(0.1, 0.9, 9)
_LANES = np.array([1, -1, 2, -2, 3, -3])
# A line counts as a string of dots, which are tallied in square cells.
_DOT_SPACING = 4.5
_DOT_WEIGHT = 7.2
_CELL = 4
_MOST_DOTS_PER_SEGMENT = 120
_WRONG_SIDE_WEIGHT = 25
_STRONGEST_PULL = 8
_OFF_SHEET_WEIGHT = 20.0
# The width of an “i”, as a share of the size of the type.
_NARROWEST = 0.3
# A label whose anchor has travelled this far looks for a new place.
_LONGEST_RIDE = 70


class LabelPlace(NamedTuple):
    anchor: Spot
    centre: Spot
    # How far it had to move from its anchor, and how much it still hides.
    gap: float
    hidden: float


class KeptPlace(NamedTuple):
    """Where a label was put, and beside which of its anchors."""

    anchor: int
    place: LabelPlace


@lru_cache(maxsize=1024)
def text_width(text: str, size: float) -> float:
    """An estimate in pixels, since only the browser knows the font."""
    return size * sum(map(_character_width, text))


@lru_cache(maxsize=1024)
def fitted(text: str, room: float, size: float, cut: Callable[[str, int], str] = shortened) -> str:
    """As much of the text as fits in `room`. Counting characters would not do: Japanese is twice as wide."""
    most = min(len(text), int(room / size / _NARROWEST))
    while most > 3 and text_width(cut(text, most), size) > room:
        most -= 1
    return cut(text, most)


@lru_cache(maxsize=1024)
def _character_width(character: str) -> float:
    if east_asian_width(character) in "WF" or character in "MW…→↑":
        return 1
    if character in "mw%":
        return 0.84
    if character.isupper():
        return 0.7
    return _NARROWEST if character in " il.,:jtfr" else 0.56


@lru_cache(maxsize=256)
def _round_an_anchor(width: float, height: float, clearance: float) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Half a box's size, and the steps from an anchor to each centre that is tried."""
    half = np.array([[width / 2], [height / 2]])
    return half, _BESIDE * half + _HEADINGS * clearance + _OUTWARDS


@lru_cache(maxsize=256)
def _efforts(anchors: int, towards: Spot) -> NDArray[np.float64]:
    """What each place that is tried costs, even if it hides nothing."""
    return np.ravel(3 * np.arange(anchors)[:, None] + (1.1 * _GAPS - 9 * (towards.unit()[:2] @ _HEADINGS)))


class LabelPlacer:
    """What is already on a sheet, as weighted boxes and lines."""

    def __init__(self, width: float, height: float) -> None:
        far = 1e4
        sides = [(-far, -far, 1, far), (width - 1, -far, far, far), (-far, -far, far, 1), (-far, height - 1, far, far)]
        # Left, top, right, bottom and weight of each, in a form that NumPy can read without a copy.
        self._boxes = array("f", [value for side in sides for value in (*side, _OFF_SHEET_WEIGHT)])
        self._segments = array("f")
        self._corner = (width, height)
        self._size = np.array([[width], [height]])
        self._last_cell = self._size // _CELL + 1
        self._ink: NDArray[np.int32] | None = None

    def take(self, centre: Spot, width: float, height: float, weight: float = 6.0) -> None:
        x, y, _ = centre
        self._boxes.extend((x - width / 2, y - height / 2, x + width / 2, y + height / 2, weight))

    def take_line(self, spots: Sequence[Spot]) -> None:
        for start, end in pairwise(spots):
            self._segments.extend((start.x, start.y, end.x, end.y))
        self._ink = None

    def find(self, anchors: Sequence[Spot], width: float, height: float, clearance: float, towards: Spot) -> LabelPlace:
        """The best place for a box beside one of the anchors. Earlier anchors, and the side `towards`, win ties."""
        half, offsets = _round_an_anchor(width, height, clearance)
        centres = (np.array([anchor[:2] for anchor in anchors]).T[:, :, None] + offsets[:, None]).reshape(2, -1)
        centres = np.minimum(np.maximum(centres, half + 1), self._size - half - 1)
        hidden = self._hidden(centres, half)
        best = int((hidden + _efforts(len(anchors), towards)).argmin())
        anchor, within = divmod(best, len(_GAPS))
        return LabelPlace(anchors[anchor], Spot(*centres[:, best].tolist()), float(_GAPS[within]), float(hidden[best]))

    def carry(self, kept: KeptPlace, anchors: Sequence[Spot], width: float, height: float) -> LabelPlace | None:
        """The same place beside an anchor that may have moved. None if that is too far, or off the sheet."""
        anchor, earlier = anchors[kept.anchor], kept.place
        centre = earlier.centre.moved(earlier.anchor.to(anchor))
        right, bottom = self._corner
        on_sheet = width / 2 <= centre.x <= right - width / 2 and height / 2 <= centre.y <= bottom - height / 2
        if on_sheet and anchor.distance(earlier.anchor) < _LONGEST_RIDE:
            return LabelPlace(anchor, centre, earlier.gap, earlier.hidden)
        return None

    def take_along(
        self, start: Spot, end: Spot, width: float, height: float, clearance: float, side: Spot, most_hidden: float
    ) -> Spot | None:
        """The centre of the best place for text along a line, if any will do. A longer `side` pulls more."""
        heading = np.array(start.to(end).unit()[:2])
        normal = np.array([-heading[1], heading[0]])
        if normal @ side[:2] < 0:
            normal = -normal
        shares, offsets = (grid.ravel() for grid in np.meshgrid(_SHARES, _LANES))
        across = np.sign(offsets) * (clearance + height * (np.abs(offsets) - 0.5))
        centres = np.array(start[:2]) + np.outer(shares, start.to(end)[:2]) + np.outer(across, normal)
        # Slanted text is stood in for by a string of squares.
        steps = np.linspace(height - width, width - height, max(2, round(width / height))) / 2
        squares = centres[:, None] + np.outer(steps, heading)[None]
        hidden = self._hidden(squares.reshape(-1, 2).T, 0.42 * height).reshape(len(centres), -1).sum(axis=1)
        wrong_side = np.where(offsets < 0, _WRONG_SIDE_WEIGHT * min(hypot(side.x, side.y), _STRONGEST_PULL), 0)
        best = (hidden + 40 * np.abs(shares - 0.5) + wrong_side + 90 * (np.abs(offsets) - 1)).argmin()
        if hidden[best] > most_hidden:
            return None
        for square in squares[best].tolist():
            self.take(Spot(*square), height, height)
        return Spot(*centres[best].tolist())

    def _hidden(self, centres: NDArray[np.float64], half: NDArray[np.float64] | float) -> NDArray[np.float64]:
        boxes = np.frombuffer(self._boxes, dtype=np.float32).reshape(-1, 5).T[:, :, None]
        low, high = (np.ascontiguousarray(centres + side, dtype=np.float32) for side in (-half, half))
        across, down = np.maximum(np.minimum(high[:, None], boxes[2:4]) - np.maximum(low[:, None], boxes[:2]), 0)
        if self._ink is None:
            self._ink = self._tally_dots()
        (x0, y0), (x1, y1) = self._cell(np.array([low - _CELL, high]))
        dots = self._ink[x1, y1] - self._ink[x0, y1] - self._ink[x1, y0] + self._ink[x0, y0]
        return np.asarray(boxes[4, :, 0] @ (across * down) + _DOT_WEIGHT * dots)

    def _tally_dots(self) -> NDArray[np.int32]:
        """For each cell, the dots in it and in all cells above and to its left: a summed-area table."""
        starts, ends = np.array(self._segments).reshape(-1, 2, 2).transpose(1, 2, 0)
        counts = np.minimum(np.hypot(*(ends - starts)) / _DOT_SPACING, _MOST_DOTS_PER_SEGMENT).astype(int)
        segment = np.repeat(np.arange(len(counts)), counts)
        shares = (np.arange(len(segment)) - (counts.cumsum() - counts)[segment] + 0.5) / counts[segment]
        x, y = self._cell(starts[:, segment] + shares * (ends - starts)[:, segment])
        columns, rows = (self._last_cell.ravel() + 1).astype(int)
        tally = np.bincount(x * rows + y, minlength=columns * rows).reshape(columns, rows)
        return tally.cumsum(axis=1, dtype=np.int32).cumsum(axis=0, dtype=np.int32)

    def _cell(self, places: NDArray[np.floating]) -> NDArray[np.int64]:
        return np.asarray(np.minimum(np.maximum(places / _CELL + 1, 0), self._last_cell), dtype=np.int64)
