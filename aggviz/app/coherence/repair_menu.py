"""The score under which a table is repaired, and the answers that the repair must keep."""

import pandas as pd
import streamlit as st

from aggviz.app.held_table import HeldTable
from aggviz.app.table_settings import kept_choice
from aggviz.coherence.scores import SCORE_NAMES, SCORES
from aggviz.forecasts.choices import RepairChoices
from aggviz.forecasts.table_audit import TableAudit

_MOST_LISTED = 1000


def chosen_repair(held: HeldTable) -> RepairChoices:
    """The score outlives a file. Fixed questions belong to one upload, since the next may lack them."""
    return RepairChoices(held.settings.get("score", "brier"), tuple(held.settings.get(_fixed(held), ())))


def repair_menu(held: HeldTable, audit: TableAudit | None) -> None:
    """It stays after a refusal, since freeing an answer may be the cure."""
    choices, questions = chosen_repair(held), f"questions-{held.uploads}"
    if audit:
        held.settings[questions] = pd.unique(audit.cliques.questions.name)[: _MOST_LISTED + 1].tolist()
    names = held.settings.get(questions, [])
    label = f"Repair: {SCORE_NAMES[choices.score]} score"
    with st.popover(f"{label}, {len(choices.fixed)} fixed" if choices.fixed else label, key="repair-menu"):
        st.segmented_control(
            "The score that you are judged by",
            SCORES,
            format_func=lambda score: SCORE_NAMES[score].capitalize(),
            required=True,
            **kept_choice(held, "score", "brier"),
        )
        st.caption("Brier is squared error, and may send a small chance to 0. Log punishes that, so it avoids 0 and 1.")
        st.multiselect(
            "Keep the answers to these questions fixed",
            list(dict.fromkeys([*choices.fixed, *names[:_MOST_LISTED]])),
            placeholder="Answers that you trust",
            accept_new_options=len(names) > _MOST_LISTED,
            **kept_choice(held, _fixed(held), []),
        )


def _fixed(held: HeldTable) -> str:
    return f"fixed-{held.uploads}"
