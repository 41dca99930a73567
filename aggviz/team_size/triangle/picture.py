"""The triangle with its slider, beside the answers to one question."""

from dataclasses import dataclass, replace

from aggviz.drawing.assets import web_source
from aggviz.drawing.controls import Message, button
from aggviz.drawing.markup import Markup, tag
from aggviz.drawing.palette import MUTED
from aggviz.team_size.triangle.drawing import (
    RIGHT_COLOUR,
    WRONG_COLOUR,
    drawn_positions,
    triangle_caption,
    triangle_svg,
)
from aggviz.team_size.triangle.questions import VotedQuestions
from aggviz.team_size.votes.ballots import NO_VOTE, RIGHT
from aggviz.text import clipped, counted, number, percent_text

_MOST_BARS = 6


@dataclass(frozen=True)
class VotesView:
    """The team's size, and the position of the question whose answers are shown."""

    size: int
    chosen: int


def first_view(questions: VotedQuestions, size: int) -> VotesView:
    return VotesView(min(size, questions.team.sizes[-1]), int(questions.worst_first[0]))


def edited(view: VotesView, questions: VotedQuestions, message: Message) -> VotesView:
    if message["kind"] == "parameter":
        return replace(view, size=min(max(int(float(message["value"])), 1), questions.team.sizes[-1]))
    drawn = drawn_positions(questions).tolist()
    match str(message.get("action")).split("/"):
        case ["question", position] if position.isdecimal() and int(position) in drawn:
            return replace(view, chosen=int(position))
        case ["next"]:
            return replace(view, chosen=drawn[(drawn.index(view.chosen) + 1) % len(drawn)])
    return view


def votes_html(questions: VotedQuestions, view: VotesView) -> Markup:
    drawing = tag(
        "figure",
        triangle_svg(questions, view.size, view.chosen),
        tag("figcaption", triangle_caption(questions, view.size)),
    )
    side = tag("div", _slider(questions, view.size), _answers(questions, view), class_="side")
    return tag(
        "div",
        tag("style", Markup(web_source("aggviz.team_size.triangle", "picture.css"))),
        drawing,
        side,
        class_="votes",
    )


def _slider(questions: VotedQuestions, size: int) -> Markup:
    team = questions.team
    numbers = {"min": 1, "max": team.sizes[-1], "step": 1, "value": size}
    return tag(
        "label",
        tag("b", f"Team size: {size}"),
        tag("span", f"{number(round(1000 * team.error(size), 6))} wrong per thousand"),
        tag("input", type="range", data_parameter="size", aria_label="Team size in the triangle", **numbers),
    )


def _answers(questions: VotedQuestions, view: VotesView) -> Markup:
    at = view.chosen
    tally, total = questions.tally(at), int(questions.counts[at])
    shown = [entry for rank, entry in enumerate(tally) if rank < _MOST_BARS or entry[1] == RIGHT]
    bars = [_bar(name, code, votes, total) for name, code, votes in shown]
    if rest := len(tally) - len(shown):
        bars.append(tag("p", f"and {counted(rest, 'other answer')}", class_="small"))
    chance = percent_text(round(1 - float(questions.team.errors_at(view.size)[at]), 3))
    outlook = f"The truth is “{clipped(questions.truth(at))}”. A team of {view.size} is right {chance} of the time."
    return tag(
        "div",
        tag(
            "div",
            tag("span", "Click a dot to see its answers.", class_="small"),
            button("next", "Next question"),
            class_="pick",
        ),
        tag("div", tag("p", tag("b", clipped(questions.name(at), 300))), tag("p", outlook), *bars, aria_live="polite"),
        class_="question",
    )


def _bar(name: str, code: int, votes: int, total: int) -> Markup:
    label, colour = {RIGHT: (f"✓ {name}", RIGHT_COLOUR), NO_VOTE: ("no answer", MUTED)}.get(
        code, (f"✗ {name}", WRONG_COLOUR)
    )
    bar = tag("i", style=f"width:{100 * votes / total:.1f}%;background:{colour}")
    return tag("div", tag("span", clipped(label, 60)), tag("span", bar), tag("span", f"{votes:,}"), class_="tally")
