"""One wall as its two sides, for outputs with too many dimensions to draw: a pair of bars for each output."""

from fractions import Fraction
from typing import NamedTuple

from aggviz.analysis.naming import wall_text
from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.canvas.boards.stage import Board, Stage
from aggviz.drawing.glyphs import INK, badge, star
from aggviz.drawing.markup import Markup, tag
from aggviz.drawing.palette import ALERT, FEASIBLE, MUTED, agent_colour
from aggviz.drawing.plane import Spot
from aggviz.drawing.sheet import HEIGHT, WIDTH, Sheet
from aggviz.elicitation.assessment import Assessment
from aggviz.geometry.exact import Vector, dot
from aggviz.text import number

_MOST_AGENTS = 4
# In pixels.
_LEFT, _LONGEST_BAR, _THICKNESS = 44, 320, 16
_TOP, _TALLEST_ROW = 68, 100


class _Sides(NamedTuple):
    owner: str
    name: str
    glyph: Markup
    colour: str
    assessment: Assessment


def named_wall(analysis: SceneAnalysis) -> int:
    """The wall that the verdict names: the first that the team crosses. Else one that it leaves, or lies on."""
    assert analysis.team is not None
    team = analysis.team
    released = sorted(wall for walls in team.mechanisms.released_walls for wall in walls)
    return [*team.aggregate.violated, *released, *team.aggregate.binding, 0][0]


def sides_board(stage: Stage) -> Board:
    analysis, sheet = stage.analysis, stage.sheet("sides")
    # Which wall is shown would give the verdict away.
    index = named_wall(analysis) if stage.view.shows("aggregate") else 0
    wall, rows = analysis.resolved.walls[index], _rows(stage)
    sides = [tuple(max(sign * entry, Fraction(0)) for entry in wall) for sign in (1, -1)]
    with sheet.object(f"wall/{index}"):
        _draw_key(sheet, [_side_text(side, analysis.scene.dimensions) for side in sides])
    totals = [[Fraction(dot(side, row.assessment.output)) for side in sides] for row in rows]
    largest = max((total for pair in totals for total in pair), default=0) or 1
    for place, (row, pair) in enumerate(zip(rows, totals, strict=True)):
        top = _TOP + place * min(_TALLEST_ROW, (HEIGHT - _TOP) / len(rows))
        with sheet.object(row.owner):
            _draw_heading(sheet, row, index, top + 14)
            for side, total in enumerate(pair):
                start, length = Spot(_LEFT, top + 34 + side * (_THICKNESS + 3)), float(total / largest) * _LONGEST_BAR
                _draw_bar(sheet, start, length, filled=side == 0)
                sheet.text(Spot(_LEFT + length + 6, start.y), number(total), INK, "start")
    notes = []
    if len(analysis.resolved.walls) > 1:
        notes.append(f"This is wall {index + 1} of {len(analysis.resolved.walls)}.")
    if len(analysis.agents) > _MOST_AGENTS:
        notes.append(f"Shown: the first {_MOST_AGENTS} of {len(analysis.agents)} agents.")
    svg = sheet.svg(f"The two sides of the wall {wall_text(analysis, index)}")
    return stage.board("space", "its two sides", svg, notes)


def _rows(stage: Stage) -> list[_Sides]:
    analysis, rows = stage.analysis, []
    if stage.view.shows("agents"):
        for k, agent in enumerate(analysis.agents[:_MOST_AGENTS]):
            glyph = badge(k, pinned=analysis.responses[k] is None)
            rows.append(_Sides(f"agent/{k}", analysis.scene.agent_names[k], glyph, agent_colour(k), agent))
    if analysis.aggregate and stage.view.shows("aggregate"):
        rows.append(_Sides("team", "team", star(), INK, analysis.aggregate))
    return rows


def _side_text(side: Vector, names: tuple[str, ...]) -> str:
    terms = [name if c == 1 else f"{number(c)} {name}" for c, name in zip(side, names, strict=True) if c]
    return " + ".join(terms) or "0"


def _draw_key(sheet: Sheet, texts: list[str]) -> None:
    for side, text in enumerate((texts[0], f"can be at most {texts[1]}")):
        y = 20 + 24 * side
        _draw_bar(sheet, Spot(8, y), 26, filled=side == 0)
        sheet.text(Spot(_LEFT, y), text, INK, "start", room=WIDTH - _LEFT - 8)


def _draw_heading(sheet: Sheet, row: _Sides, wall: int, y: float) -> None:
    sheet.line([Spot(8, y - 14), Spot(WIDTH - 8, y - 14)], MUTED, 0.8, stroke_opacity=0.35)
    sheet.mark(Spot(21, y + 6), row.glyph)
    sheet.text(Spot(_LEFT, y), row.name, row.colour, "start", room=240)
    if wall in row.assessment.violated:
        finding, colour = "beyond the wall", ALERT
    elif wall in row.assessment.binding:
        finding, colour = "on the wall", INK
    else:
        finding, colour = "room to spare", MUTED
    sheet.text(Spot(WIDTH - 8, y), finding, colour, "end")


def _draw_bar(sheet: Sheet, start: Spot, length: float, *, filled: bool) -> None:
    """The side that is limited is solid, and its limit is an outline."""
    box = {"x": start.x, "y": start.y - _THICKNESS / 2, "width": max(length, 1), "height": _THICKNESS}
    sheet.add(tag("rect", fill=FEASIBLE, fill_opacity=1 if filled else 0, stroke=FEASIBLE, stroke_width=1.5, **box))
