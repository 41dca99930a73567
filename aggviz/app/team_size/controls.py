"""The Team size page's controls. Their values are kept with the table, so that both outlast a reload."""

from collections.abc import Sequence

import streamlit as st

from aggviz.app.findings import show_listing
from aggviz.app.held_table import HeldTable
from aggviz.app.markdown import markdown_text
from aggviz.app.table_settings import kept_control
from aggviz.app.tabs import kept_expander
from aggviz.app.upload import preview_listing
from aggviz.errors import InputError
from aggviz.team_size.by_question import Average
from aggviz.team_size.decision.choice import MOST_AGENTS, Choice, choice_among
from aggviz.team_size.extraction import picked_out
from aggviz.team_size.kinds import AnswerKind
from aggviz.team_size.results import TeamResults

_KINDS: dict[AnswerKind, str] = {
    "vote": "Right or wrong (vote)",
    "log": "A size or count, above 0 (log)",
    "linear": "A rating or signed number (linear)",
}
_RULES: dict[Average, str] = {"mean": "Mean", "median": "Median"}
_FIRST_SIZES = 3, 10
_MOST_PRICED = 20
_PRICE_HELP = "The price of one answer from one agent, such as $0.002. Without it, cost is counted in answers."


def chosen_kind(held: HeldTable) -> AnswerKind | None:
    """How to read a file is kept by its name, so that another is never read as this one was."""
    kind: AnswerKind | None = held.settings.get(f"kind-{held.name}")
    return kind


def chosen_rule(held: HeldTable) -> Average:
    rule: Average = held.settings.get(f"rule-{held.name}", "mean")
    return "mean" if chosen_kind(held) == "vote" else rule


def chosen_pattern(held: HeldTable) -> str:
    pattern: str = held.settings.get(f"pattern-{held.name}", "")
    return pattern


def kind_menu(held: HeldTable, found: AnswerKind | None) -> None:
    """Until the user chooses, it shows the kind that was `found`."""
    kept = kept_control(held, f"kind-{held.name}", None)
    if st.session_state[kept["key"]] != (kind := chosen_kind(held) or found):
        st.session_state[kept["key"]] = kind
    st.selectbox("What kind of answer is this?", _KINDS, format_func=_KINDS.__getitem__, width=290, **kept)


def choice_controls(held: HeldTable, results: TeamResults, token: int) -> Choice | InputError:
    names = list(results.teams)
    model_place = st.container(width="content") if len(names) > 1 else None
    now, then = (
        st.number_input(label, 1, MOST_AGENTS, width=135, **kept_control(held, name, size))
        for label, name, size in zip(("Agents today", "Agents proposed"), ("now", "then"), _FIRST_SIZES, strict=True)
    )
    model = None
    if model_place:
        kept = kept_control(held, f"model-{token}", choice_among(results.teams, (now, then), None, None).team.name)
        model = model_place.selectbox("Today's model", names, width=230, **kept)
    try:
        return choice_among(results.teams, (now, then), _prices(held, names, model), model)
    except InputError as error:
        return error


def _prices(held: HeldTable, names: Sequence[str], today: str | None) -> dict[str, str]:
    def field(label: str, name: str) -> str:
        price: str = st.text_input(
            label, placeholder="optional", help=_PRICE_HELP, width=190, **kept_control(held, f"price-{name}", "")
        )
        return price.strip()

    if today is None:
        prices = {"": field("Price of an answer", "")}
    else:
        with st.popover("Prices of an answer"):
            prices = {
                name: field(markdown_text(name), name) for name in names if name in (today, *names[:_MOST_PRICED])
            }
    return {name: price for name, price in prices.items() if price}


def reading_panel(held: HeldTable, title: str, kind: AnswerKind | None) -> None:
    """What was read, and the choices that change it. It opens with each new file."""
    with kept_expander(f"teams-reading-{held.uploads}", title, expanded=bool(held.name)):
        with st.container(horizontal=True):
            if held.name:
                st.text_input(
                    "If the answer stands inside a longer text, a pattern that picks it out",
                    placeholder=r"For example: answer is\W*(\w+)",
                    help="A regular expression. The answer is the first bracketed group of its last match.",
                    width=520,
                    **kept_control(held, f"pattern-{held.name}", ""),
                )
            if kind in ("log", "linear"):
                st.segmented_control(
                    "A team answers with its members'",
                    _RULES,
                    required=True,
                    format_func=_RULES.__getitem__,
                    help="The mean of sizes is their geometric mean.",
                    **kept_control(held, f"rule-{held.name}", "mean"),
                )
        earlier = [text for name, text in held.settings.items() if name.startswith("pattern-") and text]
        if held.name and earlier and not chosen_pattern(held):
            st.caption(markdown_text(f"An earlier file had the pattern {earlier[-1]}"))
        _preview(held)


def _preview(held: HeldTable) -> None:
    if held.preview is None or "estimate" not in held.sources:
        return
    rows = held.preview.loc[:, ~held.preview.columns.duplicated()]
    rows = rows[list(held.sources.values())].set_axis(list(held.sources), axis=1)
    if pattern := chosen_pattern(held):
        picked = held.once("preview", (pattern, *rows["estimate"]), lambda: picked_out(pattern, rows["estimate"]))
        if not isinstance(picked, InputError):
            rows.insert(2, "picked out", [text or "(no match)" for text in picked])
    show_listing(preview_listing(rows))
