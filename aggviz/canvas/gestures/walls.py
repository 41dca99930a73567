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
from aggviz.scene.scene import Scene

# In pixels: the shortest drag that draws a wall, and about how long a side of the triangle is.
_SHORTEST_STROKE = 18
_SIDE = 330
# In square pixels. A triangle that looks thinner than this is too nearly edge on to drag in.
_LEAST_TWICE_AREA = 3000


@dataclass(frozen=True)
class Drag:
    board: str
    handle: str
    start: Spot
    to: Spot
    snap: bool = True


def draw_wall(stage: Stage, drag: Drag) -> Scene:
    """The scene with a wall along the stroke, or unchanged if that is too short or misses the triangle."""
    if drag.start.distance(drag.to) < _SHORTEST_STROKE:
        return stage.analysis.scene
    if stage.size == 2:
        wall = _ray_through(stage, drag)
    else:
        wall = _line_through(BUDGET_TRIANGLE, drag.start, drag.to)
        if len(crossings(wall)) < 2:
            return stage.analysis.scene
        wall = _tidied(wall, None, drag.snap)
    return add_wall(stage, wall)


def add_wall(stage: Stage, wall: Vector) -> Scene:
    """A new wall forbids the side away from the middle of what is feasible."""
    scene, model = stage.analysis.scene, stage.analysis.model
    inside = centre(model.cone.corners) if model and model.cone.corners else (Fraction(1),) * stage.size
    return append(scene, "constraints", write_wall(_facing(wall, dot(wall, inside) <= 0), scene.dimensions))


def drag_wall(stage: Stage, drag: Drag, index: int, part: str) -> Scene:
    """`part` is what is held: "body", or the end "0" or "1"."""
    old = stage.analysis.resolved.walls[index]
    if stage.size == 2:
        wall = _ray_through(stage, drag)
        return replace_wall(stage.analysis.scene, index, _facing(wall, old[0] > old[1]))
    frame = stage.space.triangle(stage.scales.budget) if drag.board == "space" else BUDGET_TRIANGLE
    if abs(frame.twice_area) < _LEAST_TWICE_AREA:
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
        moved = [drag.to, still] if held == 0 else [still, drag.to]
    same_side = dot(_line_through(frame, *ends), old) > 0
    wall = _facing(_line_through(frame, *moved), same_side)
    if not wall_ends(frame, wall):
        raise InputError("A wall cannot leave the board. To be rid of it, delete it.")
    return replace_wall(stage.analysis.scene, index, _tidied(wall, pivot, drag.snap))


def _ray_through(stage: Stage, drag: Drag) -> Vector:
    """The wall along the ray to the pointer, which forbids the side below it."""
    origin = stage.quadrant.origin
    x, y = max(drag.to.x - origin.x, 0.0), max(origin.y - drag.to.y, 0.0)
    share = snap_share(y / (x + y) if x + y else 0.5, 1.5 * _SIDE, drag.snap)
    return share, share - 1


def _line_through(frame: Triangle, start: Spot, end: Spot) -> Vector:
    def point(spot: Spot) -> list[Fraction]:
        return [Fraction(round(share * 1e6), 10**6) for share in frame.shares(spot)]

    return cross(point(start), point(end))


def _tidied(wall: Vector, pivot: Vector | None, snap: bool) -> Vector:
    """The nearby wall that meets the triangle's sides at simple fractions, and still passes through `pivot`."""
    ends = [_along_side(point, snap) for point in crossings(wall)]
    if pivot and len(ends) == 2:
        gaps = [sum(map(abs, floats(combine([1, -1], [end, pivot])))) for end in ends]
        ends[gaps.index(min(gaps))] = pivot
    tidy = cross(*ends) if len(ends) == 2 else ()
    if not any(tidy):
        return tuple(round(entry, 2) for entry in with_largest_one(wall))
    return _facing(tidy, dot(tidy, wall) > 0)


def _along_side(point: Vector, snap: bool) -> Vector:
    """A point on the triangle's rim, moved along its side to a simple fraction. A corner stays."""
    used = [index for index, share in enumerate(point) if share]
    if len(used) == 1:
        return point
    first, second = used
    tidy = list(point)
    tidy[first] = snap_share(float(point[first]), _SIDE, snap)
    tidy[second] = 1 - tidy[first]
    return tuple(tidy)


def _facing(wall: Vector, as_it_is: bool) -> Vector:
    return wall if as_it_is else tuple(-entry for entry in wall)
