"""What a gate on the residual flags and catches."""

import numpy as np

from aggviz.coherence.gate import Action, Gate
from aggviz.drawing.palette import ELICITABLE, FEASIBLE
from aggviz.forecasts.sections.listings import PAPER, fixed
from aggviz.forecasts.sections.traces import line, marker
from aggviz.report.charts import Figure, figure, guide_line
from aggviz.report.findings import Chart, Listing, Section
from aggviz.text import percent_text

THRESHOLD = 0.15
ACTIONS: dict[Action, str] = {
    "monitor": "flags them, and lets them through",
    "repair": "replaces them with their repairs",
    "abstain": "withholds them",
}


def gate_section(gate: Gate, threshold: float) -> Section:
    here = gate.at(threshold)
    scored = here.brier["monitor"] is not None
    harm = " Harm is the Brier score that a repair removes, in cliques with possible outcomes." * scored
    actions = [
        [
            action.capitalize(),
            effect,
            percent_text(max(0, 1 - here.share) if action == "abstain" else 1),
            *[fixed(here.brier[action], 4)] * scored,
        ]
        for action, effect in ACTIONS.items()
    ]
    readings = {value: gate.at(value) for value in sorted({0.05, 0.15, 0.22, threshold})}
    thresholds = [
        [
            f"{value:g}",
            f"{round(reading.flagged, 1):,.10g}",
            percent_text(reading.share),
            *([] if reading.harm_caught is None else [percent_text(reading.harm_caught)]),
        ]
        for value, reading in readings.items()
    ]
    fractional = any(round(reading.flagged, 1) % 1 for reading in readings.values())
    return Section(
        "Gate",
        [_gate_sentence(gate, threshold)],
        [Chart("What the gate flags", _gate_chart(gate, threshold), "A lower threshold flags more." + harm)],
        [
            Listing(
                f"Three ways to treat forecasts above {threshold:g}",
                ["Action", "What it does", "Answered", *["Brier score"] * scored],
                actions,
                "Lower is better. Abstaining is scored only on what it answers." * scored,
            ),
            Listing(
                "Other thresholds",
                ["Threshold", "Cliques above it", "Share", *["Harm caught"] * (here.harm_caught is not None)],
                thresholds,
                "A panel counts by the share of its routings above the threshold. " * fractional
                + f"On its own data, {PAPER} suggests 0.15 to miss little and 0.22 to flag little in vain.",
            ),
        ],
    )


def gate_limit(gate: Gate) -> float:
    """A round threshold that flags nothing, and lies past the ones that the paper suggests."""
    return max(0.3, float(np.ceil(gate.largest * 10)) / 10)


def _gate_sentence(gate: Gate, threshold: float) -> str:
    reading = gate.at(threshold)
    sentence = f"A gate at {threshold:g} flags {percent_text(reading.share)} of the forecasts"
    if reading.harm_caught is None:
        return sentence + "."
    return f"{sentence}, and catches {percent_text(reading.harm_caught)} of the harm that incoherence does."


def _gate_chart(gate: Gate, threshold: float) -> Figure:
    thresholds = np.linspace(0, gate_limit(gate), 201)
    readings, here = [gate.at(value) for value in thresholds], gate.at(threshold)
    traces = [
        line("share flagged", thresholds, np.array([reading.share for reading in readings]), FEASIBLE),
        marker("share flagged", threshold, here.share, FEASIBLE),
    ]
    if here.harm_caught is not None:
        caught = np.array([reading.harm_caught for reading in readings])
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
