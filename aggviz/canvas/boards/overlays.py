"""Layers that look alike on several boards."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import accumulate, pairwise

from aggviz.canvas.boards.frames import Amounts, Quadrant, round_step
from aggviz.canvas.boards.points import MOST_BADGES, Locate
from aggviz.canvas.boards.stage import Stage
from aggviz.coherence.audit import Audit
from aggviz.coherence.path import RepairPath
from aggviz.drawing.glyphs import INK, dot
from aggviz.drawing.markup import Markup, tag
from aggviz.drawing.palette import BY_ADDITION, BY_INTERSECTION, COHERENT, ELICITABLE, MUTED, agent_colour
from aggviz.drawing.plane import Spot, hull, middle
from aggviz.drawing.sheet import Sheet, placed
from aggviz.elicitation.reach import reach_regions
from aggviz.geometry.exact import Vector, floats
from aggviz.text import number

# The outline on a board of the convex set with these vertices on the budget slice.
Outline = Callable[[Iterable[Vector]], list[Spot]]
FITTING = "probabilities that fit"
# In pixels: the arrow to the repair stops short of the ring, and needs room for its head.
_SHORT_OF_RING, _SHORTEST_ARROW = 16, 36


def label_region(
    sheet: Sheet, corners: list[Spot], text: str, colour: str, *, aside: bool = False, within: Sequence[Spot] = ()
) -> None:
    """Name a convex set: inside a polygon, or else beside it, on the side of the polygon that it lies `within`."""
    if len(corners) > 2:
        centre = middle(corners)
        inside = [centre, *(centre.towards(corner, 0.5) for corner in corners[:5])]
        sheet.label(inside, text, colour, clearance=0, strong=True)
    else:
        side = middle(corners).to(middle(within)) if len(within) > 2 else Spot(0.1, 1)
        sheet.label_along(corners[0], corners[-1], text, colour, side, strong=True, aside=aside)


def draw_elicitable(
    sheet: Sheet, faces: list[list[Spot]], band: float, *, aside: bool = False, within: Sequence[Spot] = ()
) -> None:
    for corners in faces:
        sheet.region(corners, ELICITABLE, band)
    if faces:
        largest = max(faces, key=lambda corners: (len(corners), round(corners[0].distance(corners[-1]))))
        label_region(sheet, largest, "one agent can be here", ELICITABLE, aside=aside, within=within)


def draw_reach(stage: Stage, sheet: Sheet, outline: Outline) -> None:
    if not (stage.analysis.model and stage.view.shows("reach")):
        return
    reach = reach_regions(stage.analysis.model)
    rules = (
        (reach.addition, BY_ADDITION, "addition reaches", "8 4", partial(sheet.area, opacity=0.25)),
        (reach.intersection, BY_INTERSECTION, "intersection reaches", "2 5", sheet.stipple),
    )
    for pieces, colour, text, dashes, fill in rules:
        added = [outline(piece) for piece in pieces if not any(set(piece) <= set(face) for face in stage.elicitable)]
        if added:
            # One polygon that visits every piece, so that overlaps are no darker.
            fill([spot for corners in added for spot in (*corners, corners[0], added[0][0])], colour)
            label_region(sheet, max(added, key=len), text, colour)
        for corners in added:
            sheet.line([*corners, corners[0]], colour, 2 if len(corners) > 2 else 4, stroke_dasharray=dashes)


def draw_ties(stage: Stage, sheet: Sheet, locate: Locate) -> None:
    if not stage.view.shows("agents"):
        return
    for agent, response in enumerate(stage.analysis.responses):
        if response and len(response.face) > 1:
            corners = hull([spot for output in response.tied if (spot := locate(output))])
            colour = agent_colour(agent)
            sheet.area(corners, colour, 0.15)
            # Going back along a segment would fill the gaps between its dashes.
            rim = corners if len(corners) == 2 else [*corners, corners[0]]
            sheet.line(rim, colour, 3.5, stroke_dasharray="7 7")
            for corner in corners:
                sheet.mark(corner, dot(colour))
            if len(corners) > 1:
                anchors = [middle(corners).towards(corner, 0.55) for corner in corners]
                sheet.label(anchors, f"all tie for agent {agent + 1}", colour, clearance=10, aside=True)


def draw_construction(stage: Stage, sheet: Sheet, spot: Callable[[Amounts], Spot]) -> None:
    """At true scale: weighted outputs head to tail, or the steps along each axis from an agent to the team."""
    analysis, rule = stage.analysis, stage.analysis.resolved.rule
    outputs, team = [floats(output) for output in analysis.outputs], floats(analysis.team_output)
    if not shows_construction(stage):
        return
    if rule.name == "addition":
        weights = floats(rule.shares(len(outputs)))
        legs = [[weight * amount for amount in output] for weight, output in zip(weights, outputs, strict=True)]
        stops = accumulate(legs, lambda a, b: [x + y for x, y in zip(a, b, strict=True)], initial=[0.0] * len(team))
        for agent, leg in enumerate(pairwise(map(spot, stops))):
            with sheet.object(f"agent/{agent}"):
                sheet.line(leg, agent_colour(agent), 2.4, stroke_dasharray="6 5")
        return
    for agent, output in enumerate(outputs):
        stairs = [spot(team[:taken] + output[taken:]) for taken in range(len(team) + 1)]
        # In space, the steps of three agents or more cannot be told apart.
        if len(team) > 2 and len(outputs) > 2:
            stairs = [stairs[0], stairs[-1]]
        with sheet.object(f"agent/{agent}"):
            sheet.line(stairs, agent_colour(agent), 2.6, stroke_dasharray="0.1 6")


def shows_construction(stage: Stage) -> bool:
    analysis = stage.analysis
    drawable = analysis.resolved.rule.name != "point" and len(analysis.outputs) <= MOST_BADGES
    return drawable and all(map(stage.view.shows, ("construction", "agents", "aggregate")))


def draw_path(stage: Stage, sheet: Sheet, spot: Callable[[Amounts], Spot]) -> None:
    audit = stage.analysis.coherence
    if audit is not None and stage.view.shows("path"):
        with sheet.object("repair"):
            _draw_repair(sheet, audit, spot, stage.fixed_step)


def _draw_repair(sheet: Sheet, audit: Audit, spot: Callable[[Amounts], Spot], step: int | None) -> None:
    assembled, quote, repaired = (spot(point.tolist()) for point in (audit.assembled, audit.quote, audit.repaired))
    if quote.distance(assembled) > 1:
        sheet.line([assembled, quote], MUTED, 1.6, stroke_dasharray="2 4")
        sheet.mark(quote, dot(INK, 4), 5)
        sheet.label([quote], "after local repair", aside=True)
    if audit.coherent:
        return
    if audit.path:
        _draw_steps(sheet, audit, audit.path, spot, step)
    gap = quote.distance(repaired)
    if gap > _SHORTEST_ARROW:
        sheet.turning_arrow(quote, quote.towards(repaired, 1 - _SHORT_OF_RING / gap), COHERENT, 3)
    else:
        sheet.line([quote, repaired], COHERENT, 3)


def _draw_steps(
    sheet: Sheet, audit: Audit, path: RepairPath, spot: Callable[[Amounts], Spot], step: int | None
) -> None:
    points = [spot(point) for point in path.points.tolist()]
    anchors = [points[0].towards(points[-1], share) for share in (0.5, 0.3, 0.7)]
    sheet.label(anchors, f"{number(audit.residual, 2)} away", COHERENT, Spot(-1, 0), clearance=5, aside=True)
    if not path.converged:
        sheet.label([middle(points[-2:])], "jump", aside=True)
    if step is None:
        # The player reveals this line with a dash pattern, and moves the dot along it.
        sheet.line(points, MUTED, 1.6, stroke_opacity=0.6, data_path="")
        sheet.mark(points[-1], dot(INK, 5), data_path_head="", opacity=0)
    else:
        # Labels avoid the whole path, so that they stay put from one step to the next.
        sheet.keep_off(points)
        sheet.line(points[: step + 1], INK, 1.6, keep_clear=False, stroke_opacity=0.7, data_path="")
        draw_path_head(sheet, points[step])


def draw_path_head(sheet: Sheet, spot: Spot) -> None:
    """Where a stopped path has got to. It lies on top, with a rim, since a path starts on the star."""
    sheet.control(placed(spot, dot("#fff", 6.5), dot(INK, 5), data_path_head=""))


def draw_axes(sheet: Sheet, frame: Quadrant, gap: float = 22) -> list[Spot]:
    """Grid lines, with their numbers `gap` away from the axes. Returns the tips of the two axes."""
    grid, ticks = _grid(frame, gap)
    sheet.add(grid)
    for place, text, align in ticks:
        sheet.text(place, text, align=align)
    tips = [frame.rim((1, 0)), frame.rim((0, 1))]
    sheet.line([tips[0], frame.origin, tips[1]], MUTED, 1.2)
    return tips


@lru_cache(maxsize=64)
def _grid(frame: Quadrant, gap: float) -> tuple[Markup, list[tuple[Spot, str, str]]]:
    """The lines as one path, and each number with its place and alignment."""
    strokes, ticks = "", []
    for axis, extent in enumerate(frame.extents):
        step = float(round_step(extent / 5))
        for value in (step * count for count in range(1, int(extent / step) + 1)):
            foot = frame.spot((value, 0) if axis == 0 else (0, value))
            strokes += f"M{foot.x:.1f} {foot.y:.1f}" + (f"v{-frame.length}" if axis == 0 else f"h{frame.length}")
            offset, align = (Spot(0, gap + 4), "middle") if axis == 0 else (Spot(-gap, 0), "end")
            ticks.append((foot.moved(offset), number(value), align))
    return tag("path", d=strokes, stroke=MUTED, stroke_width=0.6, stroke_opacity=0.25), ticks
