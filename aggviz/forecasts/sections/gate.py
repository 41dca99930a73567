"""What a gate on the residual flags and catches."""

import numpy as np

from aggviz.coherence.gate import Action, Gate, GateEffect
from aggviz.drawing.palette import ELICITABLE, FEASIBLE
from aggviz.forecasts.sections.listings import PAPER, fixed
from aggviz.forecasts.sections.traces import line, marker
from aggviz.forecasts.table_audit import TableAudit
from aggviz.report.charts import Figure, figure, guide_line
from aggviz.report.findings import Chart, Listing, Section
from aggviz.text import percent_text

THRESHOLD = 0.15
ACTIONS: dict[Action, str] = {
    "monitor": "flags them, and lets them through",
    "repair": "replaces them with their repairs",
    "abstain": "withholds them",
}


def has_gate(audit: TableAudit) -> bool:
    """A gate needs a clash to catch, and more than one forecast to choose among."""
    return audit.has_misfit and (len(audit.audited) > 1 or audit.has_panels)


def gate_section(audit: TableAudit, threshold: float) -> Section:
    gate = audit.results.gate
    here = gate.at(threshold)
    sentences = [_gate_sentence(gate, threshold)]
    if (audit.audited["own_incoherent"] > 0).any():
        sentences.append(
            "The gate judges a panel’s answers as given. The other figures come after a repair of each member’s own "
            "answers, so their residuals differ."
        )
    scored = here.brier["monitor"] is not None
    if scored and not audit.choices.is_plain:
        sentences.append(
            "These scores are for the Brier repair, with nothing fixed. The gated file has the chosen one."
        )
    caption = "A lower threshold flags more."
    if scored:
        caption += " Harm is the Brier score that a repair removes, in cliques with possible outcomes."
    return Section(
        "Gate",
        sentences,
        [Chart("What the gate flags", _gate_chart(gate, threshold), caption)],
        [_actions_listing(here, threshold, scored=scored), _thresholds_listing(gate, threshold)],
    )


def gate_limit(gate: Gate) -> float:
    """A round threshold that flags nothing, and lies past the ones that the paper suggests."""
    return max(0.3, float(np.ceil(gate.largest * 10)) / 10)


def _actions_listing(here: GateEffect, threshold: float, *, scored: bool) -> Listing:
    columns, caption = ["Action", "What it does", "Answered"], ""
    if scored:
        columns.append("Brier score")
        caption = "Lower is better. Abstaining is scored only on what it answers."
    rows = []
    for action, description in ACTIONS.items():
        answered = max(0, 1 - here.share) if action == "abstain" else 1
        row = [action.capitalize(), description, percent_text(answered)]
        if scored:
            row.append(fixed(here.brier[action], 4))
        rows.append(row)
    return Listing(f"Three ways to treat forecasts above {threshold:g}", columns, rows, caption)


def _thresholds_listing(gate: Gate, threshold: float) -> Listing:
    effects = {value: gate.at(value) for value in sorted({0.05, 0.15, 0.22, threshold})}
    columns = ["Threshold", "Cliques above it", "Share"]
    if effects[threshold].harm_caught is not None:
        columns.append("Harm caught")
    rows = []
    for value, effect in effects.items():
        row = [f"{value:g}", f"{round(effect.flagged, 1):,.10g}", percent_text(effect.share)]
        if effect.harm_caught is not None:
            row.append(percent_text(effect.harm_caught))
        rows.append(row)
    caption = f"On its own data, {PAPER} suggests 0.15 to miss little and 0.22 to flag little in vain."
    if not all(round(effect.flagged, 1).is_integer() for effect in effects.values()):
        caption = f"A panel counts by the share of its routings above the threshold. {caption}"
    return Listing("Other thresholds", columns, rows, caption)


def _gate_sentence(gate: Gate, threshold: float) -> str:
    effect = gate.at(threshold)
    sentence = f"A gate at {threshold:g} flags {percent_text(effect.share)} of the forecasts"
    if effect.harm_caught is None:
        return sentence + "."
    return f"{sentence}, and catches {percent_text(effect.harm_caught)} of the harm that incoherence does."


def _gate_chart(gate: Gate, threshold: float) -> Figure:
    thresholds = np.linspace(0, gate_limit(gate), 201)
    effects, here = [gate.at(value) for value in thresholds], gate.at(threshold)
    traces = [
        line("share flagged", thresholds, np.array([effect.share for effect in effects]), FEASIBLE),
        marker("share flagged", threshold, here.share, FEASIBLE),
    ]
    if here.harm_caught is not None:
        caught = np.array([effect.harm_caught for effect in effects])
        traces += [
            line("share of the harm caught", thresholds, caught, ELICITABLE, "dot"),
            marker("harm caught", threshold, here.harm_caught, ELICITABLE),
        ]
    return figure(
        traces,
        x="Threshold on the residual",
        height=320,
        showlegend=True,
        shapes=[guide_line(x=threshold, label=" gate")],
        yaxis={"tickformat": ".0%", "range": [-0.03, 1.05]},
    )
