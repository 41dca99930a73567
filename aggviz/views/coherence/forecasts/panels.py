"""Panels under random routing, against the Rayleigh prediction."""

import numpy as np
import pandas as pd

from aggviz.evidence.forecasts.study import Study
from aggviz.views.charts import Figure, Trace, figure, tint
from aggviz.views.coherence.forecasts.listings import PAPER, by_family, fixed
from aggviz.views.coherence.forecasts.traces import MOST_POINTS, line, thinned
from aggviz.views.coherence.words import counted
from aggviz.views.findings import Chart, Section, percent_text
from aggviz.views.palette import MUTED, agent_colour
from aggviz.views.text import plotly_text

_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "x")


def panel_section(study: Study) -> Section:
    title, panels = "Panels", study.audited[~study.audited["routed"]]
    if panels.empty:
        return Section(title, ["There is no panel here: each question has just one forecaster."])
    sentences = [
        f"In {counted(len(panels), 'clique')}, a panel of forecasters answers every question. A member’s own answers "
        f"break the logic {percent_text(panels['own_incoherent'].mean())} of the time, and are repaired first.",
        "Then route each question to a member at random: the assembled forecast is incoherent "
        f"{percent_text(panels['incoherent'].mean())} of the time.",
    ]
    if panels["predicted"].isna().all():
        sentences.append("The prediction covers one negation, partition, or two-way conjunction or disjunction.")
        return Section(title, sentences)

    def cells(rows: pd.DataFrame) -> list[str] | None:
        rows = rows.dropna(subset="predicted")
        exact, predicted = rows["squared"].mean(), rows["predicted"].mean()
        ratio = f"{exact / predicted:.3f}" if predicted > 1e-18 else "–"
        return [f"{len(rows):,}", fixed(predicted), fixed(exact), ratio] if len(rows) else None

    return Section(
        title,
        sentences,
        [
            Chart(
                "Disagreement predicts incoherence",
                _prediction_chart(study),
                "The Rayleigh prediction uses only how much the panel disagrees on each question. "
                "A mark below the line is a panel that does better than predicted.",
            )
        ],
        [
            by_family(
                study,
                "Mean squared residual",
                ["Panels", "Predicted", "Over the routings", "Ratio"],
                cells,
                f"On its own data, {PAPER} reports ratios of 1.069 for partitions, 1.054 for negations, "
                "1.026 for disjunctions and 0.830 for conjunctions.",
            )
        ],
    )


def _prediction_chart(study: Study) -> Figure:
    traces: list[Trace] = []
    for place, (name, rows) in enumerate(study.families.items()):
        rows = rows.dropna(subset="predicted")
        shown = rows.iloc[thinned(rows["squared"].to_numpy(), MOST_POINTS // len(study.families))]
        if len(shown):
            traces.append(
                {
                    "type": "scatter",
                    "mode": "markers",
                    "name": name,
                    "x": shown["predicted"].tolist(),
                    "y": shown["squared"].tolist(),
                    "text": list(map(plotly_text, study.cliques.name[shown.index])),
                    "hovertemplate": "%{text}<br>predicted %{x:.4f}, exact %{y:.4f}<extra></extra>",
                    "marker": {"color": tint(agent_colour(place), 0.7), "symbol": _SYMBOLS[place % 6], "size": 7},
                }
            )
    top = max(max(*trace["x"], *trace["y"]) for trace in traces)
    diagonal = line("prediction is exact", np.array([0, top]), np.array([0, top]), MUTED, "dash")
    return figure([*traces, diagonal], x="Predicted mean squared residual", y="Mean over the routings")
