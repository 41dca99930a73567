"""How far the cliques are from fitting together, and the worst of them."""

import numpy as np
import pandas as pd

from aggviz.coherence.scores import SCORE_NAMES
from aggviz.drawing.palette import COHERENT, MUTED
from aggviz.forecasts.sections.listings import by_family, fixed
from aggviz.forecasts.sections.traces import MOST_POINTS, thinned, thinning_note
from aggviz.forecasts.table_audit import TableAudit
from aggviz.geometry.tolerance import COHERENT_WITHIN, SHOWN_PLACES
from aggviz.notation.names import for_reading
from aggviz.report.charts import Figure, Trace, figure, plotly_text, row_axis, tint
from aggviz.report.findings import Chart, Listing, Section
from aggviz.text import clipped, counted, number

_WORST = 8


def residual_section(audit: TableAudit) -> Section:
    columns = {
        "Mean residual": "residual",
        "Mean squared": "squared",
        f"Mean {SCORE_NAMES[audit.choices.score]} gain": "gain",
        "Share incoherent": "incoherent",
        "Predicted squared": "predicted",
        "Brier change": "brier_change",
    }
    columns = {title: name for title, name in columns.items() if audit.audited[name].notna().any()}
    if np.allclose(audit.audited["gain"], audit.audited["squared"], rtol=0):
        columns = {title: name for title, name in columns.items() if name != "gain"}
    scored = bool(audit.audited["impossible"].any()) or "Brier change" in columns

    def cells(rows: pd.DataFrame) -> list[str]:
        means = [fixed(rows[name].mean(), signed=name == "brier_change") for name in columns.values()]
        row = [f"{len(rows):,}", *means]
        if scored:
            row.append(f"{rows['impossible'].sum():,}")
        return row

    headings = ["Cliques", *columns]
    if scored:
        headings.append("Impossible outcomes")
    sampled = thinning_note(max(map(len, audit.families.values())), MOST_POINTS // len(audit.families))
    caption = f"A dot is one set, or “clique”; a box holds the middle half. Zero means that it fits.{sampled}"
    charts = []
    if len(audit.audited) > 1:
        charts.append(Chart("How far each set of questions is from fitting together", _residual_chart(audit), caption))
    return Section(
        "Residuals",
        _how_read(audit),
        charts=charts,
        listings=[by_family(audit, "By relation", headings, cells)],
    )


def residual_label(audit: TableAudit, clique: int) -> str:
    """A clique's residual as text. A panel has two: its mean, and that of the routing under which it opens."""
    residual, worst = (_shown(audit.results.cliques[name].iloc[clique]) for name in ("residual", "worst"))
    if audit.results.cliques["capped"].iloc[clique]:
        return f"bounded: {_shown(audit.results.cliques['least_residual'].iloc[clique])} to {residual}"
    return residual if audit.membership.routed[clique] else f"{residual} (mean), {worst} (worst routing)"


def worst_cliques(audit: TableAudit) -> list[int]:
    """Of those that do not fit."""
    residuals = audit.audited["residual"]
    return list(residuals[residuals > COHERENT_WITHIN].nlargest(_WORST).index)


def worst_section(audit: TableAudit) -> Section | None:
    rows = [
        [
            audit.cliques.name[clique],
            clipped(for_reading("; ".join(audit.cliques.relation_texts(clique))), 56),
            residual_label(audit, clique) + (" (only rounding)" if audit.only_rounding[clique] else ""),
        ]
        for clique in worst_cliques(audit)
    ]
    if not rows:
        return None
    sentence = "A clique is one set of related questions. Its residual says how far the answers are from fitting."
    return Section(
        "Worst cliques", [sentence], listings=[Listing("Largest residuals", ["Clique", "Relations", "Residual"], rows)]
    )


def _shown(residual: float) -> str:
    return number(round(residual, SHOWN_PLACES))


def _how_read(audit: TableAudit) -> list[str]:
    sentences = []
    if averaged := int((audit.cliques.forecasts.samples[audit.used] > 1).sum()):
        sentences.append(
            "Rows with the same clique, question and forecaster are read as samples, and averaged: "
            f"this applies to {counted(averaged, 'forecast')}."
        )
    if audit.has_panels:
        sentences.append(
            "A panel counts by its mean over random routings, after a repair of each member’s own answers: see Panels."
        )
    if curved := int(audit.audited["curved"].sum()):
        sentences.append(
            f"With conditional questions, as in {counted(curved, 'clique')}, the residual is no distance, but the root "
            "of the sure gain in squared error. The monitor and the Rayleigh prediction do not apply there."
        )
    return sentences


def _residual_chart(audit: TableAudit) -> Figure:
    """A box per kind of relation, over a dot per clique."""
    traces: list[Trace] = []
    rng = np.random.default_rng(0)
    for place, rows in enumerate(audit.families.values()):
        low, lower, middle, upper, high = rows["residual"].quantile([0, 0.25, 0.5, 0.75, 1]).tolist()
        shown = rows.iloc[thinned(rows["residual"].to_numpy(), MOST_POINTS // len(audit.families))]
        traces += [
            {
                "type": "scatter",
                "mode": "markers",
                "x": shown["residual"].tolist(),
                "y": (place + rng.uniform(-0.2, 0.2, len(shown))).tolist(),
                "text": [
                    f"{plotly_text(audit.cliques.name[clique])}: {residual_label(audit, clique)}"
                    for clique in shown.index
                ],
                "customdata": shown.index.tolist(),
                "hovertemplate": "%{text}<extra></extra>",
                "marker": {"color": tint(COHERENT, 0.55), "size": 8},
            },
            {
                "type": "box",
                "orientation": "h",
                "y": [place],
                "lowerfence": [low],
                "q1": [lower],
                "median": [middle],
                "q3": [upper],
                "upperfence": [high],
                "width": 0.6,
                "line": {"color": MUTED, "width": 1.5},
                "fillcolor": tint(MUTED, 0.08),
                "hoverinfo": "skip",
            },
        ]
    return figure(
        traces,
        x="Residual" if audit.audited["curved"].any() else "Residual: distance to the nearest forecast that fits",
        height=max(280, 90 + 52 * len(audit.families)),
        showlegend=False,
        margin={"t": 10},
        xaxis={"rangemode": "tozero", "showgrid": True},
        yaxis=row_axis([name.replace(" + ", " +<br>") for name in audit.families]),
    )
