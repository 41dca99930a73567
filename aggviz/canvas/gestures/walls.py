"""Drawing and moving walls."""

from dataclasses import dataclass
from fractions import Fraction

from aggviz.canvas.boards.frames import BUDGET_TRIANGLE, Triangle
from aggviz.canvas.boards.stage import Stage
from aggviz.canvas.boards.walls import crossings, wall_ends
from aggviz.canvas.gestures.snapping import cross, snap_share
from aggviz.drawing.plane import Spot
from aggviz.errors import InputError
from aggviz.geometry.cone import centre
from aggviz.geometry.exact import Vector, combine, dot, floats, with_largest_one
from aggviz.notation.writing import write_wall
from aggviz.scene.edits import append, replace_wall
from aggviz.scene.model import Scene

_SHORTEST_STROKE = 18
_SIDE = 330


@dataclass(frozen=True)
class Drag:
    board: str
    handle: str
    start: Spot
    to: Spot
    snap: bool = True


def draw_wall(stage: Stage, drag: Drag) -> Scene:
    """A new wall forbids the side away from the middle of what is feasible now."""
    if drag.start.distance(drag.to) < _SHORTEST_STROKE:
        return stage.analysis.scene
    if stage.size == 2:
        row = _ray_through(stage, drag)
    else:
        row = _line_through(BUDGET_TRIANGLE, drag.start, drag.to)
        if len(crossings(row)) < 2:
            return stage.analysis.scene
        row = _tidied(row, None, drag.snap)
    return add_wall(stage, row)


def add_wall(stage: Stage, row: Vector) -> Scene:
    scene, model = stage.analysis.scene, stage.analysis.model
    inside = centre(model.cone.corners) if model and model.cone.corners else (Fraction(1),) * stage.size
    return append(scene, "constraints", write_wall(_facing(row, dot(row, inside) <= 0), scene.dimensions))


def drag_wall(stage: Stage, drag: Drag, index: int, part: str) -> Scene:
    old = stage.analysis.resolved.walls[index]
    if stage.size == 2:
        row = _ray_through(stage, drag)
        return replace_wall(stage.analysis.scene, index, _facing(row, old[0] > old[1]))
    frame = stage.space.triangle(stage.scales.budget) if drag.board == "space" else BUDGET_TRIANGLE
    if abs(frame.twice_area) < 3000:
        raise InputError("The budget plane is seen edge on. Turn the view a little, then drag again.")
    ends, inner = wall_ends(frame, old), crossings(old)
    pivot = None
    if part == "body":
        moved = [end.moved(drag.start.to(drag.to)) for end in ends]
    else:
        # The wall turns about the place where its other end meets the triangle.
        held = int(part)
        pivot = inner[1 - held] if len(inner) == 2 else None
        still = frame.spot(pivot) if pivot else ends[1 - held]
        moved = [still, drag.to] if held else [drag.to, still]
    same_side = dot(_line_through(frame, *ends), old) > 0
    row = _facing(_line_through(frame, *moved), same_side)
    if not wall_ends(frame, row):
        raise InputError("A wall cannot leave the board. To be rid of it, delete it.")
    return replace_wall(stage.analysis.scene, index, _tidied(row, pivot, drag.snap))


def _ray_through(stage: Stage, drag: Drag) -> Vector:
    """The wall along the ray to the pointer, which forbids the side below it."""
    x, y = (max(step, 0.0) for step in (drag.to.x - stage.quadrant.origin.x, stage.quadrant.origin.y - drag.to.y))
    share = snap_share(y / (x + y) if x + y else 0.5, 1.5 * _SIDE, drag.snap)
    return share, share - 1


def _line_through(frame: Triangle, start: Spot, end: Spot) -> Vector:
    return cross(*([Fraction(round(share * 1e6), 10**6) for share in frame.shares(spot)] for spot in (start, end)))


def _tidied(row: Vector, pivot: Vector | None, snap: bool) -> Vector:
    """The nearby wall that meets the triangle's sides at simple fractions, and still passes through `pivot`."""
    ends = [_along_side(point, snap) for point in crossings(row)]
    if pivot and len(ends) == 2:
        ends[min((0, 1), key=lambda i: sum(map(abs, floats(combine([1, -1], [ends[i], pivot])))))] = pivot
    tidy = cross(*ends) if len(ends) == 2 else ()
    if not any(tidy):
        return tuple(round(entry, 2) for entry in with_largest_one(row))
    return _facing(tidy, dot(tidy, row) > 0)


def _along_side(point: Vector, snap: bool) -> Vector:
    first = next(index for index, share in enumerate(point) if share)
    share = snap_share(float(point[first]), _SIDE, snap)
    if sum(map(bool, point)) == 1:
        return point
    return tuple(share if index == first else (1 - share) * bool(old) for index, old in enumerate(point))


def _facing(row: Vector, as_it_is: bool) -> Vector:
    return row if as_it_is else tuple(-entry for entry in row)
