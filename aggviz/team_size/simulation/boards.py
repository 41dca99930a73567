"""The two drawings that need no data: where the answers fall, and error against team size."""

import math

import numpy as np

from aggviz.drawing.controls import handle
from aggviz.drawing.glyphs import INK, dot, knob, star
from aggviz.drawing.markup import Markup, tag
from aggviz.drawing.palette import AGENTS, ALERT, ELICITABLE, GRID, MUTED
from aggviz.drawing.plane import Spot
from aggviz.drawing.sheet import HEIGHT, WIDTH, Sheet, placed
from aggviz.geometry.arrays import Floats
from aggviz.team_size.simulation.team import RANGES, SimulatedTeam
from aggviz.team_size.simulation.words import centre_text
from aggviz.text import number

MEMBER = AGENTS[3]
_LEFT, _TOP, _SIDE = 88, 16, 348
_BOTTOM = _TOP + _SIDE
# The board shows errors up to this many powers of ten each way.
_SPAN = 5.0
_SCALE = _SIDE / (2 * _SPAN)
_SNAP = 0.12
# In pixels from their centre.
_STARS_REACH = 34
_FACTORS = {-4: "÷10,000", -2: "÷100", 0: "exact", 2: "×100", 4: "×10,000"}
_QUESTIONS = "Answer to question 1, a small quantity", "Answer to question 2, a large quantity"
_LINE_HEIGHT = 17


def spot_of(first: float, second: float) -> Spot:
    """Where a pair of errors lies on the board."""
    return Spot(_LEFT + (first + _SPAN) * _SCALE, _TOP + (_SPAN - second) * _SCALE)


def errors_at(x: float, y: float, *, snap: bool) -> tuple[float, ...]:
    """The inverse of `spot_of`. Snapping to the truth's own lines lets zero be reached by hand."""
    errors = (x - _LEFT) / _SCALE - _SPAN, _SPAN - (y - _TOP) / _SCALE
    return tuple(0.0 if snap and abs(error) < _SNAP else error for error in errors)


def answers_board(team: SimulatedTeam, *, draggable: bool) -> Markup:
    sheet = Sheet("answers")
    _axis_titles(sheet, _LEFT + _SIDE / 2, *_QUESTIONS)
    sheet.add(tag("rect", x=_LEFT, y=_TOP, width=_SIDE, height=_SIDE, fill="none", stroke=GRID))
    for error, factor in _FACTORS.items():
        x, y, _ = spot_of(error, error)
        for ends in ([Spot(x, _TOP), Spot(x, _BOTTOM)], [Spot(_LEFT, y), Spot(_LEFT + _SIDE, y)]):
            sheet.line(ends, GRID if error else MUTED, 1, keep_clear=False)
        sheet.text(Spot(x, _BOTTOM + 13), factor)
        sheet.text(Spot(_LEFT - 5, y), factor, align="end")

    members, teams = team.sample()
    truth, centre = spot_of(0, 0), spot_of(*np.clip(team.centre, -_SPAN, _SPAN).tolist())
    sheet.line([truth, centre], ALERT, 2, stroke_dasharray="5 5")
    for name, errors, glyph, opacity in (("members", members, dot(MEMBER), 0.6), ("teams", teams, star(6.5), 0.7)):
        cloud = (placed(spot, glyph) for spot in _on_board(errors))
        sheet.add(tag("g", *cloud, fill_opacity=opacity, stroke_opacity=0, class_=name))
    sheet.mark(truth, tag("path", d="M-7 -7l14 14m0 -14l-14 14", stroke=ELICITABLE, stroke_width=3.5), 9)
    if draggable:
        sheet.control(handle("centre", centre, knob(ALERT, 5.5), centre_text(team)))
    else:
        sheet.mark(centre, dot(ALERT))
    away = truth.to(centre).unit() if truth.distance(centre) > 1 else Spot(0, -1)
    in_view = all(abs(error) <= _SPAN for error in team.centre)
    gather = "where answers gather" if in_view else "they gather off the board"
    # Where the stars cover the truth, its label must clear them too.
    clearance = max(12, _STARS_REACH - truth.distance(centre))
    sheet.label([truth], "the truth", ELICITABLE, away.to(Spot(0, 0)), clearance=clearance, strong=True)
    # This label is too wide to stand beside the stars, so it goes above or below them.
    sheet.label([centre], gather, ALERT, Spot(0, 1 if away.y > 0 else -1), clearance=_STARS_REACH, strong=True)
    return sheet.svg(f"Simulated answers to two questions. {centre_text(team)}.")


def error_board(team: SimulatedTeam) -> Markup:
    sheet = Sheet("errors")
    largest, left, right = RANGES["team_size"][1], 46, WIDTH - 100
    # Steady while the point is dragged, so that the curve is seen to move and not the axis.
    top = max(3, math.ceil(team.single_error + 0.1))

    def at(size: float, error: float) -> Spot:
        return Spot(left + (right - left) * math.log(size, largest), _BOTTOM - _SIDE * error / top)

    _axis_titles(sheet, (left + right) / 2, "Agents in the team", "Error, in powers of ten")
    for size in (1, 2, 5, 10, 30, 100):
        sheet.line([at(size, 0), at(size, top)], GRID, 1, keep_clear=False)
        sheet.text(Spot(at(size, 0).x, _BOTTOM + 13), str(size))
    for error in range(top + 1):
        sheet.line([at(1, error), at(largest, error)], GRID if error else MUTED, 1, keep_clear=False)
        sheet.text(Spot(left - 8, at(1, error).y), str(error), align="end")

    sizes = np.geomspace(1, largest, 41)
    curves = (
        ("floor", ALERT, np.full(len(sizes), team.floor), 2, "5 5"),
        ("if unbiased", ELICITABLE, team.unbiased_error(sizes), 2.5, "1 5"),
        ("the team", INK, team.team_error(sizes), 3, None),
        ("one agent", MEMBER, team.member_error(sizes), 2, None),
    )
    heights = _apart([at(largest, errors[-1]).y for _, _, errors, _, _ in curves])
    for (name, colour, errors, width, dashes), height in zip(curves, heights, strict=True):
        sheet.line(list(map(at, sizes, errors)), colour, width, keep_clear=False, stroke_dasharray=dashes)
        sheet.text(Spot(right + 15, height), name, colour, "start")
    marked = float(team.team_error(team.team_size))
    sheet.mark(at(team.team_size, marked), star())
    floor = number(team.floor)
    return sheet.svg(
        f"Error against team size: {number(marked)} for a team of {team.team_size}, over a floor of {floor}."
    )


def _axis_titles(sheet: Sheet, middle: float, across: str, up: str) -> None:
    sheet.text(Spot(middle, HEIGHT - 14), across, INK)
    turned = f"translate(13 {_TOP + _SIDE / 2}) rotate(-90)"
    sheet.add(tag("text", up, transform=turned, text_anchor="middle", fill=INK))


def _apart(heights: list[float]) -> list[float]:
    """Heights for the curves' names, in the curves' own order, pushed up just enough not to overlap."""
    apart, highest = list(heights), math.inf
    for index in sorted(range(len(heights)), key=lambda index: -heights[index]):
        highest = min(heights[index], highest - _LINE_HEIGHT)
        apart[index] = highest
    return [height + max(0, _TOP - highest) for height in apart]


def _on_board(errors: Floats) -> list[Spot]:
    return [spot_of(*pair) for pair in errors[np.abs(errors).max(axis=1) <= _SPAN].tolist()]
