"""The picture that needs no data, as markup: the verdict, the two boards and the sliders."""

from collections.abc import Collection

from aggviz.drawing.assets import web_source
from aggviz.drawing.markup import Markup, tag
from aggviz.team_size.simulation import words
from aggviz.team_size.simulation.boards import MEMBER, answers_board, error_board
from aggviz.team_size.simulation.team import RANGES, SimulatedTeam
from aggviz.text import number


def picture_html(team: SimulatedTeam, controls: Collection[str], *, verdict: bool, curve: bool = True) -> Markup:
    answers = tag(
        "figcaption",
        tag("b", "Simulated answers"),
        tag("span", tag("span", "●", style=f"color:{MEMBER}"), " one agent"),
        tag("span", f"★ a team of {team.team_size}"),
    )
    errors = tag("figcaption", tag("b", "Error against team size"), tag("span", "root mean square"))
    sliders = (_slider(name, getattr(team, name)) for name in words.SLIDERS if name in controls)
    parts = (
        tag("figure", answers, answers_board(team, draggable="centre" in controls)),
        tag("figure", errors, error_board(team)) if curve else tag("figure"),
        tag("div", *sliders, class_="dials"),
    )
    return tag(
        "div",
        tag("style", Markup(web_source("aggviz.team_size.simulation", "picture.css"))),
        _verdict(team) if verdict else tag("div"),
        tag("div", *parts, class_="parts"),
        class_="team-picture",
    )


def _verdict(team: SimulatedTeam) -> Markup:
    answer = tag("p", words.answer(team), role="status", class_="sentence")
    return tag("div", answer, tag("p", words.detail(team)), class_="verdict")


def _slider(name: str, value: float) -> Markup:
    label, step, hint = words.SLIDERS[name]
    low, high = RANGES[name]
    numbers = {"min": low, "max": high, "step": step, "value": value}
    slider = tag("input", type="range", data_parameter=name, aria_label=label, aria_description=hint, **numbers)
    return tag(
        "label", tag("b", label), tag("span", number(round(value, 2))), slider, tag("span", hint, class_="small")
    )
