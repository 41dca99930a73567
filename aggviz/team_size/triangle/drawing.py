"""Each question as a dot in the triangle of right, leading wrong answer and the rest."""

import math
from collections import defaultdict

import numpy as np

from aggviz.drawing.markup import Markup, tag
from aggviz.drawing.palette import AGENTS, MUTED
from aggviz.team_size.triangle.questions import VotedQuestions
from aggviz.team_size.votes.counting import Counts
from aggviz.text import clipped, counted, percent_text

RIGHT_COLOUR, WRONG_COLOUR = AGENTS[:2]
MOST_DOTS = 500
_WIDTH, _HEIGHT = 480, 400
_LEFT, _RIGHT, _TOP, _BASE = 62, 418, 50, 318
_MIDDLE = (_LEFT + _RIGHT) / 2
# The crowd at one place is never wider than this, so that it stays clear of the labels.
_WIDEST_CROWD = 46
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_EVEN = "#B9B2A4"


def drawn_positions(questions: VotedQuestions) -> Counts:
    """The worst first. Too many to draw are thinned evenly, which keeps their proportions."""
    order = questions.worst_first
    return order.take(np.unique(np.linspace(0, len(order) - 1, MOST_DOTS).round().astype(int)))


def triangle_svg(questions: VotedQuestions, size: int, chosen: int | None = None) -> Markup:
    """Dots take the colour of their chance with a team of `size`. With a `chosen` question, they can be clicked."""
    chances = 1 - questions.team.errors_at(size)
    spots, radius = _spots(questions)
    dots = [
        _dot(
            spot, radius, float(chances[at]), clipped(questions.name(at)), None if chosen is None else f"question/{at}"
        )
        for at, spot in spots.items()
    ]
    if chosen in spots:
        x, y = spots[chosen]
        dots.append(tag("circle", cx=x, cy=y, r=radius + 4, fill="none", stroke="currentColor", stroke_width=2))
    described = f"{counted(len(spots), 'question')}, placed by their shares of right and of leading wrong answers"
    style = "display:block;width:100%;max-width:560px;margin:auto;font-size:15px"
    return tag(
        "svg", *_frame(), *dots, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=described, style=style
    )


def triangle_caption(questions: VotedQuestions, size: int) -> str:
    total = len(questions.counts)
    sample = f" Of the {total:,} questions, {MOST_DOTS} are drawn." if total > MOST_DOTS else ""
    return (
        f"Each dot is a question, and equal ones crowd together. With {counted(size, 'agent')}, "
        f"blue discs are likely right, orange rings are likely wrong, and grey is a toss-up.{sample}"
    )


def _frame() -> list[Markup]:
    def half(corner: float, colour: str) -> Markup:
        return tag("path", d=f"M{corner} {_BASE}H{_MIDDLE}V{_TOP}Z", fill=colour, fill_opacity=0.08, stroke=MUTED)

    def label(text: str, x: float, y: float, anchor: str = "middle", weight: int = 400) -> Markup:
        return tag("text", text, x=x, y=y, text_anchor=anchor, font_weight=weight, fill="currentColor")

    return [
        half(_LEFT, WRONG_COLOUR),
        half(_RIGHT, RIGHT_COLOUR),
        tag(
            "path", d=f"M{_MIDDLE} {_TOP}V{_BASE + 26}", stroke="currentColor", stroke_width=1.5, stroke_dasharray="6 4"
        ),
        label("Scattered, or no answer", _MIDDLE, 16),
        label("All give one wrong answer", 4, _HEIGHT - 8, "start"),
        label("All are right", _WIDTH - 18, _HEIGHT - 8, "end"),
        label("A large team", 4, 120, "start", 600),
        label("is wrong on this side", 4, 139, "start", 600),
        label("A large team", _WIDTH - 4, 120, "end", 600),
        label("is right on this side", _WIDTH - 4, 139, "end", 600),
        label("tie", _MIDDLE, _BASE + 42),
    ]


def _spots(questions: VotedQuestions) -> tuple[dict[int, tuple[float, float]], float]:
    """Each drawn question's place, and the dots' radius. A crowd spirals out, and keeps to its own side of the line."""
    crowds: defaultdict[tuple[float, float], list[int]] = defaultdict(list)
    drawn = drawn_positions(questions).tolist()
    for at in drawn:
        crowds[questions.right[at] / questions.counts[at], questions.leading[at] / questions.counts[at]].append(at)
    radius = 4.5 if len(drawn) <= 200 else 3.2
    step = min(1.15 * radius, _WIDEST_CROWD / math.sqrt(max(map(len, crowds.values()))))
    spots = {}
    for (right, leading), crowd in crowds.items():
        across, side = abs(right - leading) * (_RIGHT - _MIDDLE), float(np.sign(right - leading))
        height = _TOP + (right + leading) * (_BASE - _TOP)
        for rank, at in enumerate(crowd):
            reach, angle = step * math.sqrt(rank), rank * _GOLDEN_ANGLE
            if side:
                spots[at] = (
                    _MIDDLE + side * max(across + reach * math.cos(angle), radius),
                    height + reach * math.sin(angle),
                )
            else:
                spots[at] = (
                    _MIDDLE,
                    height + (rank - (len(crowd) - 1) / 2) * min(2 * radius, _WIDEST_CROWD / len(crowd)),
                )
    return spots, radius


def _dot(spot: tuple[float, float], radius: float, chance: float, name: str, action: str | None) -> Markup:
    is_likely = round(chance, 9) >= 0.5
    colour = _blend(_EVEN, RIGHT_COLOUR if is_likely else WRONG_COLOUR, abs(2 * chance - 1))
    return tag(
        "circle",
        tag("title", f"Right {percent_text(round(chance, 3))} of the time: {name}"),
        cx=spot[0],
        cy=spot[1],
        r=radius - 0.9,
        fill=colour,
        fill_opacity=1 if is_likely else 0,
        stroke=colour,
        stroke_width=1.8,
        data_action=action,
    )


def _blend(start: str, end: str, share: float) -> str:
    channels = zip(bytes.fromhex(start[1:]), bytes.fromhex(end[1:]), strict=True)
    return "#" + bytes(round(one + share * (other - one)) for one, other in channels).hex()
