"""Walls on a board: their lines, handles and labels, who presses on them, and which the team crosses or leaves."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from aggviz.analysis.naming import wall_text
from aggviz.canvas.boards.frames import Triangle
from aggviz.canvas.boards.points import Locate
from aggviz.canvas.boards.stage import Stage
from aggviz.drawing.controls import BUTTON_RADIUS, handle, round_button
from aggviz.drawing.glyphs import INK, knob
from aggviz.drawing.markup import Markup, tag
from aggviz.drawing.palette import ALERT, MUTED, agent_colour
from aggviz.drawing.plane import Spot, share_along
from aggviz.drawing.sheet import HEIGHT, LONGEST_LABEL, WIDTH, Sheet
from aggviz.geometry.exact import Vector, dot, ray
from aggviz.text import plural

# With more walls than the first, each is named by its number. With more than the second, only the one held is named.
_MOST_SPELLED_OUT, _MOST_NAMED = 4, 8
# How far past the triangle a wall is still drawn, as a share of its height; and how far its handles stick out.
_OVERHANG = Fraction(9, 100)
_STICKS_OUT = 32
# In pixels. A wall that cuts off less of a corner than this only touches it.
_SHORTEST_CUT = 0.01
# In pixels. Stubs closer than this along a wall are stacked.
_STUBS_TOGETHER = 30
# In pixels. This near the origin, a wall cannot be held.
_ROUND_THE_ORIGIN = 50
# In pixels: from a wall to its buttons, from one to the other, and from either to any handle.
_BUTTONS_ASIDE, _BUTTONS_APART, _BUTTON_ROOM = 25, 32, 30
_FLIP = "M-3 5V-5M-6 -2L-3 -5L0 -2M3 -5V5M0 2L3 5L6 2"
_CROSS = "M-4 -4L4 4M4 -4L-4 4"


@lru_cache(maxsize=256)
def crossings(wall: Vector, overhang: Fraction | int = 0) -> tuple[Vector, ...]:
    """Where a wall meets the rim of the budget triangle, grown by `overhang`: at two points, one or none."""
    # In whole numbers, which are many times quicker than fractions.
    row, out, whole = ray(wall), overhang.numerator, overhang.denominator
    corners = [[whole + 2 * out if i == j else -out for j in range(3)] for i in range(3)]
    heights = [dot(row, corner) for corner in corners]
    found = []
    for i in range(3):
        j = (i + 1) % 3
        if heights[i] == 0:
            found.append(corners[i])
        elif heights[i] * heights[j] < 0:
            found.append(
                [abs(heights[j]) * a + abs(heights[i]) * b for a, b in zip(corners[i], corners[j], strict=True)]
            )
    # One order for a wall however it is turned, so that a handle keeps its identity while it is dragged.
    along = (row[1] - row[2], row[2] - row[0], row[0] - row[1])
    found.sort(key=lambda point: Fraction(dot(along, point), sum(point)))
    return tuple(tuple(Fraction(part, sum(point)) for part in point) for point in found)


def wall_ends(frame: Triangle, wall: Vector) -> list[Spot]:
    """Where a wall's two handles sit: past the triangle, since agents sit where it leaves. Empty if it is far off."""
    inner = crossings(wall)
    if len(inner) < 2:
        outer = crossings(wall, _OVERHANG)
        return [frame.spot(point) for point in outer] if len(outer) == 2 else []
    start, end = map(frame.spot, inner)
    if start.distance(end) < _SHORTEST_CUT:
        return [frame.spot(point) for point in crossings(wall, _OVERHANG)]
    beyond = _STICKS_OUT / start.distance(end)
    return [start.towards(end, -beyond), start.towards(end, 1 + beyond)]


@dataclass(frozen=True)
class WallLine:
    """Where the wall of this index lies on a board."""

    index: int
    start: Spot
    end: Spot
    # A unit step towards the side that it forbids.
    outwards: Spot
    # The ends that have a handle.
    grips: tuple[int, ...] = (0, 1)


def draw_walls(stage: Stage, sheet: Sheet, lines: Sequence[WallLine], locate: Locate, corners: Sequence[Spot]) -> None:
    """`corners` are where a best answer may stand, whichever way the walls face. Buttons keep off them."""
    analysis, shows = stage.analysis, stage.view.shows
    mechanisms = analysis.mechanisms if shows("mechanisms") and shows("aggregate") else None
    crossed = analysis.aggregate.violated if mechanisms and analysis.aggregate else ()
    if shows("binding"):
        for line in lines:
            _light(stage, sheet, line, locate)
    if not shows("cone"):
        return
    for line in lines:
        colour = ALERT if line.index in crossed else INK
        held = stage.held is not None and stage.held.handle.startswith(f"walls/{line.index}/")
        text = wall_text(analysis, line.index)
        too_long = max(map(len, re.split("[≤≥]", text))) >= LONGEST_LABEL - 1
        if not held and (too_long or len(lines) > _MOST_SPELLED_OUT):
            text = f"wall {line.index + 1}"
        with sheet.object(f"wall/{line.index}"):
            sheet.line([line.start, line.end], colour, 2.2 if line.index in crossed else 1.6)
            _whiskers(sheet, line, colour)
            if held or len(lines) <= _MOST_NAMED:
                _name(sheet, line, text, colour)
    if "walls" in stage.view.handles:
        _grip_walls(stage, sheet, lines, locate, corners)
    team = locate(analysis.team_output)
    if not (mechanisms and team):
        return
    for line in lines:
        agents = [k for k, walls in enumerate(mechanisms.released_walls) if line.index in walls]
        if agents:
            colour = agent_colour(agents[0]) if len(agents) == 1 else INK
            _point_to_team(sheet, line, team, "steps off the wall", colour)
        elif mechanisms.feasibility_expansion and line.index in crossed:
            _point_to_team(sheet, line, team, "crosses the wall", ALERT)


def _point_to_team(sheet: Sheet, line: WallLine, team: Spot, text: str, colour: str) -> None:
    """An arrow from the nearest place on the wall, which stops short of the star."""
    foot = line.start.towards(line.end, min(1, max(0, share_along(line.start, line.end, team))))
    sheet.arrow(foot, team.moved(team.to(foot).unit(), min(14, team.distance(foot))), colour, 1.6)
    sheet.label([foot.towards(team, share) for share in (0.5, 0.3, 0.7)], text, colour, Spot(1, 0), aside=True)


def grip_wall(stage: Stage, sheet: Sheet, line: WallLine) -> None:
    if "walls" in stage.view.handles:
        _grip_body(sheet, line)
        _grip_ends(stage, sheet, line, [])


def _grip_walls(stage: Stage, sheet: Sheet, lines: Sequence[WallLine], locate: Locate, corners: Sequence[Spot]) -> None:
    analysis = stage.analysis
    pinned = [output for agent, output in zip(analysis.scene.agents, analysis.outputs, strict=True) if agent.output]
    ends = [end for line in lines for end in (line.start, line.end)]
    taken = [*ends, *corners, *filter(None, map(locate, pinned))]
    # Every body goes down first, so that none covers another wall's ends or buttons.
    for line in lines:
        _grip_body(sheet, line)
    for line in lines:
        spots = _button_spots(line, taken)
        # A button over one digit of a wall's label would make it read as another wall.
        for spot in spots:
            sheet.keep_clear(spot, BUTTON_RADIUS)
        _grip_ends(stage, sheet, line, [] if stage.held else _buttons(line, *spots))


def _grip_body(sheet: Sheet, line: WallLine) -> None:
    # An end with no handle is the origin. All walls meet there, and a drag from there draws another.
    start = line.start if 0 in line.grips else line.start.moved(line.start.to(line.end).unit(), _ROUND_THE_ORIGIN)
    names = {"data_grab": f"walls/{line.index}/body", "data_object": f"wall/{line.index}"}
    sheet.control(sheet.stroke([start, line.end], "transparent", 14, class_="control", **names))


def _grip_ends(stage: Stage, sheet: Sheet, line: WallLine, buttons: Sequence[Markup]) -> None:
    text, locked, ends = wall_text(stage.analysis, line.index), stage.wall_lock(line.index), (line.start, line.end)
    knobs = [
        handle(f"walls/{line.index}/{end}", ends[end], knob(), f"End of the wall {text}", locked=locked)
        for end in line.grips
    ]
    for end in line.grips:
        sheet.keep_clear(ends[end], 8)
    sheet.control(tag("g", *knobs, *buttons, class_="group control", data_object=f"wall/{line.index}"))


def _buttons(line: WallLine, flip: Spot, cross: Spot) -> list[Markup]:
    return [
        round_button(f"flip/{line.index}", flip, _FLIP, "Forbid the other side", "F"),
        round_button(f"delete/{line.index}", cross, _CROSS, "Delete this wall", "Delete"),
    ]


def _button_spots(line: WallLine, taken: Sequence[Spot]) -> list[Spot]:
    """The first two free places beside the wall. A flip must leave them under the pointer, so it changes no input."""
    near, far = sorted((line.start, line.end), key=lambda end: (-round(end.x), round(end.y)))
    heading = near.to(far).unit()

    def pair(along: int, side: int) -> list[Spot]:
        beside = near.moved(heading.turned(), side * _BUTTONS_ASIDE)
        spots = [beside.moved(heading, along + step) for step in (_BUTTONS_APART, 0)]
        return [Spot(min(max(s.x, 16), WIDTH - 16), min(max(s.y, 16), HEIGHT - 16)) for s in spots]

    pairs = (pair(along, side) for along in range(20, int(near.distance(far)) - 20, 16) for side in (1, -1))
    free = (spots for spots in pairs if all(a.distance(b) > _BUTTON_ROOM for b in taken for a in spots))
    return next(free, pair(20, 1))


def name_dimensions(stage: Stage, sheet: Sheet, tips: Sequence[Spot], outwards: Sequence[Spot], gap: float) -> None:
    """Name the dimensions at their tips, and say for whom the team adds each."""
    analysis = stage.analysis
    mechanisms = analysis.mechanisms if stage.view.shows("mechanisms") and stage.view.shows("aggregate") else None
    new_dimensions = mechanisms.new_dimensions if mechanisms else ()
    for index, (name, tip, side) in enumerate(zip(analysis.scene.dimensions, tips, outwards, strict=True)):
        agents = [k for k, added in enumerate(new_dimensions) if index in added]
        footnote = None
        if agents:
            text = f"new to {plural('agent', len(agents))} " + ", ".join(str(k + 1) for k in agents)
            footnote = (text, agent_colour(agents[0]) if len(agents) == 1 else MUTED)
        sheet.name_tip(tip, name, side, clearance=gap, footnote=footnote)


def _name(sheet: Sheet, line: WallLine, text: str, colour: str) -> None:
    """Along the wall if there is room, else in two lines beside it."""
    left, sign, right = text.partition("≥" if "≥" in text else "≤")
    if not sign or sheet.fits(text, line.start.distance(line.end) - 3 * _STICKS_OUT):
        sheet.label_along(line.start, line.end, text, colour, line.outwards)
    else:
        ends = [(line.start, line.end)[end] for end in line.grips]
        along = [line.start.towards(line.end, share) for share in (0.5, 0.3, 0.7)]
        sheet.label([*along, *ends], left + sign, colour, line.outwards, clearance=9, footnote=(right.strip(), colour))


def _whiskers(sheet: Sheet, line: WallLine, colour: str) -> None:
    """Short strokes on the forbidden side, which tell the sides of overlapping walls apart."""
    count = max(2, int(line.start.distance(line.end) / 14))
    feet = [line.start.towards(line.end, (index + 0.5) / count) for index in range(count)]
    strokes = "".join(f"M{x:.1f} {y:.1f}l{4 * line.outwards.x:.1f} {4 * line.outwards.y:.1f}" for x, y, _ in feet)
    sheet.add(tag("path", d=strokes, stroke=colour, stroke_width=1, stroke_opacity=0.75))


def _light(stage: Stage, sheet: Sheet, line: WallLine, locate: Locate) -> None:
    """A stub along the wall, in the colour of each output that presses on it."""
    analysis, shows = stage.analysis, stage.view.shows
    pressing = [(agent_colour(k), agent) for k, agent in enumerate(analysis.agents)] if shows("agents") else []
    if analysis.aggregate and shows("aggregate"):
        pressing.append((INK, analysis.aggregate))
    length = line.start.distance(line.end) or 1
    lit: list[float] = []
    for colour, assessment in pressing:
        if line.index in assessment.binding and assessment.support and (spot := locate(assessment.output)):
            share = share_along(line.start, line.end, spot)
            rank = sum(abs(share - other) * length < _STUBS_TOGETHER for other in lit)
            lit.append(share)
            ends = [line.start.towards(line.end, min(1, max(0, share + step / length))) for step in (-27, 27)]
            sheet.line([end.moved(line.outwards, 4.5 * rank) for end in ends], colour, 5.5, keep_clear=False)


def unseen_notes(stage: Stage, seen: Sequence[WallLine]) -> list[str]:
    """A word on each wall that misses the board."""
    if not stage.view.shows("cone"):
        return []
    analysis, drawn = stage.analysis, {line.index for line in seen}
    return [
        f"“{wall_text(analysis, index)}” lies off the board, and forbids {'all' if max(wall) > 0 else 'none'} of it."
        for index, wall in enumerate(analysis.resolved.walls)
        if index not in drawn
    ]
