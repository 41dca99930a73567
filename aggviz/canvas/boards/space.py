"""Three-dimensional outputs at true scale: the cone and the coherent polytope on one board that turns."""

from collections.abc import Iterable

from aggviz.canvas.boards import overlays
from aggviz.canvas.boards.curved import draw_curved_set
from aggviz.canvas.boards.frames import AXIS_LENGTH, BUDGET_TRIANGLE, SPACE_CENTRE, shares_of
from aggviz.canvas.boards.points import Points
from aggviz.canvas.boards.stage import Board, Stage
from aggviz.canvas.boards.triangle import walls_across
from aggviz.canvas.boards.walls import crossings, grip_wall
from aggviz.drawing.glyphs import INK, dot
from aggviz.drawing.palette import ALERT, COHERENT, ELICITABLE, FEASIBLE, MUTED
from aggviz.drawing.plane import Spot, hull, hull_order, middle, sides_of
from aggviz.drawing.sheet import Sheet
from aggviz.drawing.solid import faces, shade
from aggviz.geometry.cone import vertices
from aggviz.geometry.exact import Vector
from aggviz.text import number

_ORIGIN = (0, 0, 0)
# The opacity of the polytope's face in full light, and what full shade adds to it.
_LIT, _SHADED = 0.1, 0.42


def space_board(stage: Stage) -> Board:
    analysis, space, sheet = stage.analysis, stage.space, stage.sheet("space")
    with_cone = analysis.model is not None and stage.view.shows("cone")
    with_polytope = analysis.system is not None and stage.view.shows("polytope")
    _draw_axes(stage, sheet)
    # Two solids in one place cannot be told apart, so beside the polytope the cone shows only its walls.
    if with_cone and not with_polytope:
        _draw_cone(stage, sheet)
    for face in stage.elicitable:
        _draw_elicitable(stage, sheet, face, filled=not with_polytope)
    if with_polytope:
        with sheet.object("polytope"):
            _draw_polytope(stage, sheet)
    if with_cone:
        _draw_walls(stage, sheet)
    overlays.draw_ties(stage, sheet, space.spot)
    overlays.draw_construction(stage, sheet, space.spot)
    overlays.draw_path(stage, sheet, space.spot)
    Points(stage, sheet, space.spot).draw()
    svg = sheet.svg(
        "The outputs in three dimensions. The arrow keys turn the view, and plus and minus zoom.",
        data_camera=",".join(map(str, (*stage.view.camera, stage.view.zoom))),
        data_centre=f"{SPACE_CENTRE.x},{SPACE_CENTRE.y}",
        tabindex=0,
    )
    return stage.board("space", "true scale", svg, hint="Drag to turn the view.", turns=True)


def _draw_axes(stage: Stage, sheet: Sheet) -> None:
    """Three arrows on a floor, which tells which way is up."""
    space, side = stage.space, stage.scales.side
    origin, tips = space.spot(_ORIGIN), space.triangle(AXIS_LENGTH * side).corners
    sheet.area([space.spot((x, y, 0)) for x, y in ((0, 0), (side, 0), (side, side), (0, side))], MUTED, 0.1)
    for name, tip in zip(stage.analysis.scene.dimensions, tips, strict=True):
        sheet.turning_arrow(origin, tip, MUTED, 2)
        sheet.name_tip(tip, name, origin.to(tip), clearance=8)
    # The axes share one scale, so one number is enough.
    tick = space.spot((0, 0, side))
    sheet.mark(tick, dot(MUTED, 3))
    sheet.label([tick], number(side), MUTED, Spot(-1, 0), clearance=6, aside=True)


def _lid(stage: Stage, points: Iterable[Vector]) -> list[Spot]:
    """Where rays end, in order: at the budget, or sooner at the side of the cube that the board shows."""
    rays = list(points)
    # The flat triangle is never seen edge on.
    ordered = [shares_of(rays[index]) for index in hull_order([BUDGET_TRIANGLE.spot(ray) for ray in rays])]
    lengths = [min(stage.scales.budget, stage.scales.side / max(shares)) for shares in ordered]
    return [
        stage.space.spot([length * share for share in shares]) for shares, length in zip(ordered, lengths, strict=True)
    ]


def _draw_cone(stage: Stage, sheet: Sheet) -> None:
    assert stage.analysis.model is not None
    origin, lid = stage.space.spot(_ORIGIN), _lid(stage, vertices(stage.analysis.model.cone.corners))
    # Neighbouring sides differ in shade, so that their edges need no lines.
    for index, side in enumerate(sides_of(lid)):
        sheet.area([origin, *side], FEASIBLE, 0.1 + 0.09 * (index % 3))
    sheet.line([*lid, *lid[:1]], FEASIBLE, 1.5)


def _draw_elicitable(stage: Stage, sheet: Sheet, face: Iterable[Vector], *, filled: bool) -> None:
    """The cone over a vertex, an edge or a polygon."""
    origin, lid = stage.space.spot(_ORIGIN), _lid(stage, face)
    if len(lid) == 1:
        sheet.line([origin, *lid], ELICITABLE, 9, stroke_opacity=0.5)
        return
    sides = sides_of(lid) if len(lid) > 2 else [(lid[0], lid[1])]
    if filled:
        for side in sides:
            sheet.area([origin, *side], ELICITABLE, 0.22)
    sheet.line([*lid, lid[0]] if len(lid) > 2 else lid, ELICITABLE, 9, stroke_opacity=0.5)


def _draw_polytope(stage: Stage, sheet: Sheet) -> None:
    """Faces that look away are left unfilled, and their edges faint. web/camera.js keeps that up as the view turns."""
    assert stage.analysis.system is not None
    if stage.analysis.system.curved:
        draw_curved_set(sheet, stage.analysis.system, stage.space.spot)
        return
    space, worlds = stage.space, tuple(map(tuple, stage.analysis.system.worlds().tolist()))
    corners = [space.spot(world) for world in worlds]
    if not faces(worlds):
        sheet.region(corners, COHERENT, 6)
    for normal, face in faces(worlds).items():
        seen = sum(n * e for n, e in zip(normal, space.basis[2], strict=True)) >= 0
        opacity = _LIT + _SHADED * shade(normal)
        sheet.area(
            [space.spot(corner) for corner in face],
            COHERENT,
            opacity if seen else 0,
            stroke=COHERENT,
            stroke_width=1.2,
            stroke_opacity=1 if seen else 0.1,
            data_normal=",".join(map(str, normal)),
            data_shade=opacity,
        )
    rim = hull(corners)
    sheet.keep_off([*rim, rim[0]])
    anchors = [middle(side) for side in sides_of(rim)]
    sheet.label(anchors, overlays.FITTING, COHERENT, Spot(1, 1), strong=True)


def _draw_walls(stage: Stage, sheet: Sheet) -> None:
    analysis, shows = stage.analysis, stage.view.shows
    origin, plane = stage.space.spot(_ORIGIN), stage.space.triangle(stage.scales.budget)
    crossed = analysis.aggregate.violated if analysis.aggregate and shows("mechanisms") and shows("aggregate") else ()
    lines = walls_across(plane, analysis.resolved.walls)
    for line in lines:
        colour = ALERT if line.index in crossed else INK
        ends = [plane.spot(point) for point in crossings(analysis.resolved.walls[line.index])]
        with sheet.object(f"wall/{line.index}"):
            # A wall's pane lies over the polytope, which must stay within the pointer's reach.
            sheet.area([origin, *ends], colour, 0.08, pointer_events="none")
            sheet.line([line.start, line.end], colour, 2.2)
            if len(lines) == 1:
                anchors = [line.start.towards(line.end, share) for share in (0.5, 0.7, 0.3)]
                sheet.label([*anchors, line.end, line.start], "wall", colour, clearance=7, aside=True)
        grip_wall(stage, sheet, line)
