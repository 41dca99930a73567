"""Three-dimensional outputs at true scale: the cone and the coherent polytope on one board that turns."""

from collections.abc import Iterable

from aggviz.canvas.boards import overlays
from aggviz.canvas.boards.frames import AXIS_LENGTH, BUDGET_TRIANGLE, SPACE_CENTRE
from aggviz.canvas.boards.points import Points
from aggviz.canvas.boards.stage import Board, Stage
from aggviz.canvas.boards.triangle import walls_across
from aggviz.canvas.boards.walls import crossings, grip_wall
from aggviz.drawing.glyphs import INK, dot
from aggviz.drawing.palette import ALERT, COHERENT, ELICITABLE, FEASIBLE, MUTED, agent_colour
from aggviz.drawing.plane import Spot, hull_order, middle, sides_of
from aggviz.drawing.sheet import Sheet
from aggviz.drawing.solid import solid
from aggviz.geometry.cone import vertices
from aggviz.geometry.exact import Vector
from aggviz.text import number

_ORIGIN = (0, 0, 0)


def space_board(stage: Stage) -> Board:
    space, sheet = stage.space, stage.sheet("space")
    origin = space.spot(_ORIGIN)
    tips = space.triangle(AXIS_LENGTH * stage.scales.budget).corners
    for name, tip in zip(stage.analysis.scene.dimensions, tips, strict=True):
        sheet.line([origin, tip], MUTED, 1.1)
        sheet.name_tip(tip, name, origin.to(tip), clearance=6)
    if stage.analysis.model and stage.view.shows("cone"):
        _draw_cone(stage, sheet)
    for face in stage.elicitable:
        _draw_fan(sheet, origin, _on_slice(stage, face), ELICITABLE)
    if stage.analysis.system and stage.view.shows("polytope"):
        _draw_polytope(stage, sheet)
    if stage.analysis.model and stage.view.shows("cone"):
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
    return Board("space", "In space", "true scale", svg, hint="Drag to turn the view.")


def _on_slice(stage: Stage, points: Iterable[Vector]) -> list[Spot]:
    """A convex part of the budget slice. It is ordered on the flat triangle, which is never seen edge on."""
    listed = list(points)
    plane = stage.space.triangle(stage.scales.budget)
    return [plane.spot(listed[index]) for index in hull_order([BUDGET_TRIANGLE.spot(point) for point in listed])]


def _draw_cone(stage: Stage, sheet: Sheet) -> None:
    assert stage.analysis.model is not None
    origin, plane = stage.space.spot(_ORIGIN), stage.space.triangle(stage.scales.budget).corners
    sheet.line([*plane, plane[0]], MUTED, 0.8, stroke_dasharray="2 4", keep_clear=False)
    anchors = [plane[1].towards(plane[2], share) for share in (0.75, 0.2)]
    sheet.label(anchors, f"budget {number(stage.scales.budget)}", MUTED, Spot(1, -1), clearance=4, aside=True)
    lid = _on_slice(stage, vertices(stage.analysis.model.cone.corners))
    # Under the polytope, a second fill would turn muddy.
    sheet.area(lid, FEASIBLE, 0 if stage.analysis.system and stage.view.shows("polytope") else 0.12)
    sheet.line([*lid, *lid[:1]], FEASIBLE, 1.5)
    for corner in lid:
        sheet.line([origin, corner], FEASIBLE, 1.5)


def _draw_fan(sheet: Sheet, origin: Spot, lid: list[Spot], colour: str) -> None:
    """The cone over a vertex, an edge or a polygon."""
    sides = [(lid[0], lid[1])] if len(lid) == 2 else sides_of(lid)
    for start, end in sides:
        sheet.area([origin, start, end], colour, 0.1 if len(lid) > 2 else 0.26)
        sheet.line([origin, start, end, origin], colour, 2 if len(lid) > 1 else 5)
    if len(lid) > 2:
        sheet.area(lid, colour, 0.1)


def _draw_polytope(stage: Stage, sheet: Sheet) -> None:
    assert stage.analysis.system is not None
    space, worlds = stage.space, tuple(map(tuple, stage.analysis.system.worlds().tolist()))
    faces, edges = solid(worlds)
    for face in faces:
        sheet.area([space.spot(corner) for corner in face], COHERENT, 0.1)
    for edge, normals in edges.items():
        facing = [sum(n * e for n, e in zip(normal, space.basis[2], strict=True)) for normal in normals]
        sheet.line(
            [space.spot(corner) for corner in edge],
            COHERENT,
            1.5 if faces else 5,
            stroke_opacity=0.3 if normals and max(facing) < 0 else 1,
            data_normals=" ".join(",".join(map(str, normal)) for normal in normals) or None,
        )
    corners = [space.spot(world) for world in worlds]
    for corner, world in zip(corners, worlds, strict=True):
        sheet.mark(corner, dot(COHERENT, 2.8))
        if stage.analysis.model is None:
            sheet.label([corner], ", ".join(map(number, world)), COHERENT, middle(corners).to(corner), aside=True)
    sheet.label(
        [middle([space.spot(corner) for corner in edge]) for edge in edges],
        overlays.FITTING,
        COHERENT,
        Spot(1, 0),
        strong=True,
    )


def _draw_walls(stage: Stage, sheet: Sheet) -> None:
    analysis, shows = stage.analysis, stage.view.shows
    origin, plane = stage.space.spot(_ORIGIN), stage.space.triangle(stage.scales.budget)
    crossed = analysis.aggregate.violated if analysis.aggregate and shows("mechanisms") and shows("aggregate") else ()
    for line in walls_across(plane, analysis.resolved.walls):
        ends = [plane.spot(point) for point in crossings(analysis.resolved.walls[line.index])]
        sheet.line([*ends[:1], origin, *ends[1:]], INK, 0.8, stroke_opacity=0.5, keep_clear=False)
        if shows("binding") and shows("agents"):
            for index, agent in enumerate(analysis.agents):
                if line.index in agent.binding:
                    sheet.line([origin, stage.space.spot(agent.output)], agent_colour(index), 1.8, keep_clear=False)
        sheet.line([line.start, line.end], ALERT if line.index in crossed else INK, 1.6)
        grip_wall(stage, sheet, line, with_buttons=False)
