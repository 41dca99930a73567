"""Two-dimensional outputs at true scale: the cone and the coherent polytope on one board."""

from collections.abc import Iterable
from fractions import Fraction

from aggviz.canvas.boards import overlays
from aggviz.canvas.boards.curved import draw_curved_set
from aggviz.canvas.boards.frames import Quadrant
from aggviz.canvas.boards.points import Points
from aggviz.canvas.boards.stage import Board, Stage
from aggviz.canvas.boards.walls import WallLine, draw_walls, name_dimensions, unseen_notes
from aggviz.coherence.system import System
from aggviz.drawing.palette import COHERENT, FEASIBLE, MUTED
from aggviz.drawing.plane import Spot, hull
from aggviz.drawing.sheet import Sheet
from aggviz.geometry.cone import vertices
from aggviz.geometry.exact import Numbers, Vector, at_budget, floats, with_largest_one
from aggviz.scene.resolve import Prompt
from aggviz.text import number


def quadrant_board(stage: Stage) -> Board:
    analysis, frame, sheet = stage.analysis, stage.quadrant, stage.sheet("quadrant")

    def wedge(directions: Iterable[Vector]) -> list[Spot]:
        rays = list(directions)
        corners = [frame.origin, *map(frame.rim, rays)]
        # A wedge that spans the diagonal takes in the board's far corner.
        if any(x <= y for x, y in rays) and any(x >= y for x, y in rays):
            corners.append(frame.rim((1, 1)))
        return hull(corners)

    feasible = wedge(vertices(analysis.model.cone.corners)) if analysis.model else []
    if analysis.model and stage.view.shows("cone"):
        sheet.hatch([frame.origin, *map(frame.rim, [(1, 0), (1, 1), (0, 1)])])
        sheet.area(feasible, "#fff", class_="paper")
        sheet.region(feasible, FEASIBLE, 0 if len(feasible) > 2 else 9, 0.2)
    tips = overlays.draw_axes(sheet, frame, gap=16)
    name_dimensions(stage, sheet, tips, [Spot(1, 0.5), Spot(0, -1)], 9)
    overlays.draw_reach(stage, sheet, wedge)
    overlays.draw_elicitable(sheet, list(map(wedge, stage.elicitable)), 9, within=feasible)
    if analysis.system and stage.view.shows("polytope"):
        with sheet.object("polytope"):
            _draw_fitting(sheet, analysis.system, frame)
    lines = _rays(frame, analysis.resolved.walls) if analysis.model else []
    if analysis.model and stage.view.shows("cone"):
        _draw_budgets(stage, sheet)
        if before := stage.comparable_before:
            for line in _rays(frame, before.resolved.walls):
                sheet.line([line.start, line.end], MUTED, 1.5, stroke_dasharray="4 5")
    draw_walls(stage, sheet, lines, frame.spot, _corners(stage))
    overlays.draw_ties(stage, sheet, frame.spot)
    overlays.draw_construction(stage, sheet, frame.spot)
    overlays.draw_path(stage, sheet, frame.spot)
    Points(stage, sheet, frame.spot).draw()
    drawing = analysis.model is not None and "walls" in stage.view.handles
    svg = sheet.svg("The outputs in two dimensions", data_grab="draw" if drawing else None)
    notes = unseen_notes(stage, lines) if analysis.model else []
    hint = "Drag out from the origin to draw a wall." if drawing else ""
    return stage.board("outputs", "true scale", svg, notes, hint)


def _draw_fitting(sheet: Sheet, system: System, frame: Quadrant) -> None:
    if system.curved:
        draw_curved_set(sheet, system, frame.spot)
        return
    fitting = hull([frame.spot(world) for world in system.worlds().tolist()])
    sheet.region(fitting, COHERENT, 6, 0.25)
    overlays.label_region(sheet, fitting, overlays.FITTING, COHERENT)


def _rays(frame: Quadrant, walls: Iterable[Numbers]) -> list[WallLine]:
    """The walls that pass through the quadrant or run along its edge."""
    lines = []
    for index, (a, b) in enumerate(walls):
        if a * b <= 0:
            across, up = floats(with_largest_one((a, b)))
            end = frame.rim((abs(up), abs(across)))
            lines.append(WallLine(index, frame.origin, end, Spot(across, -up).unit(), grips=(1,)))
    return lines


def _budgets(stage: Stage) -> list[Fraction]:
    agents = stage.analysis.resolved.agents
    return sorted({agent.budget for agent in agents if isinstance(agent, Prompt) and agent.budget})


def _corners(stage: Stage) -> list[Spot]:
    """Where the budgets meet the axes and the walls."""
    rays: list[Numbers] = [(1, 0), (0, 1)]
    rays += [(abs(b), abs(a)) for a, b in stage.analysis.resolved.walls if a * b < 0]
    return [stage.quadrant.spot(at_budget(ray, budget)) for budget in _budgets(stage) for ray in rays]


def _draw_budgets(stage: Stage, sheet: Sheet) -> None:
    if not stage.view.shows("agents"):
        return
    for budget in _budgets(stage):
        start, end = stage.quadrant.spot((budget, 0)), stage.quadrant.spot((0, budget))
        sheet.line([start, end], MUTED, 1.1, stroke_dasharray="5 4")
        anchors = [start.towards(end, share) for share in (0.2, 0.8, 0.35, 0.65)]
        sheet.label(anchors, f"budget {number(budget)}", MUTED, Spot(1, -1), clearance=4, aside=True)
