"""Panels under random routing, against the Rayleigh prediction."""

import numpy as np
import pandas as pd

from aggviz.drawing.palette import MUTED, agent_colour
from aggviz.forecasts.sections.listings import MID_TIER_CAVEAT, PAPER, by_family, fixed
from aggviz.forecasts.sections.traces import MOST_POINTS, line, thinned, thinning_note
from aggviz.forecasts.table_audit import TableAudit
from aggviz.geometry.tolerance import NO_SQUARED_RESIDUAL
from aggviz.report.charts import Figure, Trace, figure, plotly_text, tint
from aggviz.report.findings import Chart, Section
from aggviz.text import counted, percent_text

_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "x")


def panel_section(audit: TableAudit) -> Section:
    title, panels = "Panels", audit.audited[~audit.audited["routed"]]
    sentences = [
        f"In {counted(len(panels), 'clique')}, a panel of forecasters answers every question. A member’s own answers "
        f"{_own_misfit(panels)}, and are repaired first.",
        "Then route each question to a member at random: the assembled forecast is incoherent "
        f"{percent_text(panels['incoherent'].mean())} of the time.",
    ]
    if panels["curved"].any():
        sentences.append(
            "With conditional questions, even the mean of the members’ repaired answers need not fit. So the pooled "
            "file repairs that mean again."
        )
    else:
        sentences.append("Pooling avoids that, since the mean of the members’ repaired answers always fits.")
    if panels["predicted"].isna().all():
        sentences.append("The prediction covers one negation, partition, or two-way conjunction or disjunction.")
        return Section(title, sentences)

    def cells(rows: pd.DataFrame) -> list[str] | None:
        rows = rows.dropna(subset="predicted")
        if rows.empty:
            return None
        exact, predicted = rows["squared"].mean(), rows["predicted"].mean()
        ratio = f"{exact / predicted:.3f}" if predicted > NO_SQUARED_RESIDUAL else "–"
        return [f"{len(rows):,}", fixed(predicted), fixed(exact), ratio]

    most_predicted = max(rows["predicted"].count() for rows in audit.families.values())
    return Section(
        title,
        sentences,
        [
            Chart(
                "Disagreement predicts incoherence",
                _prediction_chart(audit),
                "The Rayleigh prediction uses only how much the panel disagrees on each question. "
                "A mark below the line is a panel that does better than predicted."
                + thinning_note(most_predicted, MOST_POINTS // len(audit.families)),
            )
        ],
        [
            by_family(
                audit,
                "Mean squared residual",
                ["Panels", "Predicted", "Over the routings", "Ratio"],
                cells,
                f"On its own data, {PAPER} reports ratios of 1.069 for partitions, 1.054 for negations, "
                f"1.026 for disjunctions and 0.830 for conjunctions. {MID_TIER_CAVEAT}",
            )
        ],
    )


def _own_misfit(panels: pd.DataFrame) -> str:
    beyond, in_all = panels["own_beyond_rounding"].mean(), panels["own_incoherent"].mean()
    text = f"break the logic {percent_text(beyond)} of the time"
    return f"{text}, fit only up to rounding another {percent_text(in_all - beyond)}" if in_all > beyond else text


def _prediction_chart(audit: TableAudit) -> Figure:
    traces: list[Trace] = []
    for place, (name, rows) in enumerate(audit.families.items()):
        rows = rows.dropna(subset="predicted")
        shown = rows.iloc[thinned(rows["squared"].to_numpy(), MOST_POINTS // len(audit.families))]
        if len(shown):
            symbol = _SYMBOLS[place % len(_SYMBOLS)]
            traces.append(
                {
                    "type": "scatter",
                    "mode": "markers",
                    "name": name,
                    "x": shown["predicted"].tolist(),
                    "y": shown["squared"].tolist(),
                    "text": list(map(plotly_text, audit.cliques.name[shown.index])),
                    "hovertemplate": "%{text}<br>predicted %{x:.4f}, exact %{y:.4f}<extra></extra>",
                    "marker": {"color": tint(agent_colour(place), 0.7), "symbol": symbol, "size": 7},
                }
            )
    top = max(max(*trace["x"], *trace["y"]) for trace in traces)
    diagonal = line("prediction is exact", np.array([0, top]), np.array([0, top]), MUTED, "dash")
    return figure([*traces, diagonal], x="Predicted mean squared residual", y="Mean over the routings")
