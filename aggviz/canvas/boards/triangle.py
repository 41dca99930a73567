"""The budget triangle: three-dimensional outputs, scaled to equal budget."""

from collections.abc import Iterable

from aggviz.analysis.naming import empty_note
from aggviz.canvas.boards.frames import BUDGET_TRIANGLE, Amounts, Triangle
from aggviz.canvas.boards.overlays import draw_elicitable, draw_reach, draw_ties, shows_construction
from aggviz.canvas.boards.points import Points
from aggviz.canvas.boards.stage import Board, Stage
from aggviz.canvas.boards.walls import WallLine, crossings, draw_walls, name_dimensions, unseen_notes, wall_ends
from aggviz.drawing.palette import FEASIBLE, MUTED, agent_colour
from aggviz.drawing.plane import Spot, hull
from aggviz.geometry.cone import vertices
from aggviz.geometry.exact import Vector, floats, with_largest_one


def triangle_board(stage: Stage) -> Board:
    analysis, frame, sheet = stage.analysis, BUDGET_TRIANGLE, stage.sheet("triangle")
    assert analysis.model is not None

    def locate(output: Amounts) -> Spot | None:
        return frame.spot(output) if any(output) else None

    def outline(points: Iterable[Vector]) -> list[Spot]:
        return hull([frame.spot(point) for point in points])

    feasible = outline(vertices(analysis.model.cone.corners))
    if stage.view.shows("cone"):
        sheet.hatch(frame.corners)
        sheet.area(feasible, "#fff", class_="paper")
        sheet.region(feasible, FEASIBLE, 4 if len(feasible) > 2 else 15, 0.2)
    sheet.line([*frame.corners, frame.corners[0]], MUTED, 1.2)
    name_dimensions(stage, sheet, frame.corners, [Spot(0, 1), Spot(0, 1), Spot(0, -1)], 15)
    draw_reach(stage, sheet, outline)
    draw_elicitable(sheet, list(map(outline, stage.elicitable)), 11, within=feasible)
    before = stage.comparable_before
    if before and stage.view.shows("cone"):
        for line in walls_across(frame, before.resolved.walls):
            sheet.line([line.start, line.end], MUTED, 1.5, stroke_dasharray="4 5")
    team = locate(analysis.team_output)
    # Rescaling keeps a sum between its parts, but distorts every other rule.
    if team and shows_construction(stage) and analysis.resolved.rule.name == "addition":
        for agent, output in enumerate(analysis.outputs):
            if spot := locate(output):
                sheet.line([spot, team], agent_colour(agent), 2, stroke_dasharray="1 5")
    lines = walls_across(frame, analysis.resolved.walls)
    on_rim = [frame.spot(point) for wall in analysis.resolved.walls for point in crossings(wall)]
    draw_walls(stage, sheet, lines, locate, [*frame.corners, *on_rim])
    draw_ties(stage, sheet, locate)
    Points(stage, sheet, locate).draw()
    drawing = "walls" in stage.view.handles
    svg = sheet.svg("The budget triangle", data_grab="draw" if drawing else None)
    notes = unseen_notes(stage, lines)
    if note := empty_note(analysis):
        notes.append(note)
    hint = "Drag across the triangle to draw a wall." if drawing else ""
    return stage.board("outputs", "rescaled to equal size", svg, notes, hint)


def walls_across(frame: Triangle, walls: Iterable[Vector]) -> list[WallLine]:
    """The walls that pass through the triangle or close by."""
    lines = []
    for index, wall in enumerate(walls):
        if ends := wall_ends(frame, wall):
            start, end = ends
            normal = start.to(end).unit().turned()
            heights = floats(with_largest_one(wall))
            rise = sum((h - sum(heights) / 3) * normal.dot(c) for h, c in zip(heights, frame.corners, strict=True))
            lines.append(WallLine(index, start, end, normal if rise > 0 else normal.turned().turned()))
    return lines
