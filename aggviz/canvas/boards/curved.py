"""The probabilities that fit, where conditional questions make that set curved."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from aggviz.canvas.boards.frames import Amounts
from aggviz.canvas.boards.overlays import FITTING
from aggviz.coherence.curved_outline import curved_outlines
from aggviz.coherence.system import System
from aggviz.drawing.palette import COHERENT
from aggviz.drawing.plane import Spot, hull, middle, sides_of
from aggviz.drawing.sheet import Sheet

# Every so many points along a slice, a line runs on through all the slices.
_RIB_SPACING = 3
# Edges of a slice that are nearer than this are one.
_THIN = 1e-3


def draw_curved_set(sheet: Sheet, system: System, spot: Callable[[Amounts], Spot]) -> None:
    """A solid shows as its lower and upper skins, with the outline of each slice between them."""
    outlines = curved_outlines(system)
    is_thin = np.abs(outlines[:, 0] - outlines[:, 1]).max() < _THIN
    slices = [[list(map(spot, edge)) for edge in edges[: 1 if is_thin else 2]] for edges in outlines.tolist()]
    if len(slices) == 1:
        lower, upper = slices[0][0], slices[0][-1]
        sheet.area([*lower, *upper[::-1]], COHERENT, 0.25)
        sheet.line([*lower, *upper[::-1], lower[0]], COHERENT, 6 if is_thin else 1.5, stroke_opacity=0.6)
        anchors = [middle([lower[step], upper[step]]) for step in (len(lower) // 2, len(lower) // 3)]
    else:
        _draw_mesh(sheet, slices)
        rim = hull([point for edges in slices for edge in edges for point in edge])
        sheet.keep_off([*rim, rim[0]])
        anchors = [middle(side) for side in sides_of(rim)][:: max(1, len(rim) // 8)] or rim
    sheet.label(anchors, FITTING, COHERENT, Spot(1, 1), strong=True)


def _draw_mesh(sheet: Sheet, slices: list[list[list[Spot]]]) -> None:
    """Labels may lie on it, or those of the points inside would be pushed far away."""
    skins = list(zip(*slices, strict=True))
    for skin in skins:
        for near, far in pairwise(skin):
            sheet.area([*near, *far[::-1]], COHERENT, 0.3 / len(skins))
        for rib in list(zip(*skin, strict=True))[::_RIB_SPACING]:
            sheet.line(rib, COHERENT, 1, keep_clear=False, stroke_opacity=0.45)
    for edges in slices:
        outline = [*edges[0], *edges[1][::-1], edges[0][0]] if len(edges) > 1 else edges[0]
        if len(edges) > 1:
            sheet.area(outline, COHERENT, 0.07)
        sheet.line(outline, COHERENT, 1, keep_clear=False, stroke_opacity=0.6)
