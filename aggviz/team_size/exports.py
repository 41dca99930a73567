"""What can be taken away from a table of estimates: JSON, and a table of every result."""

from typing import Any

import pandas as pd

from aggviz.tables.intervals import Interval
from aggviz.team_size.papers import words
from aggviz.team_size.papers.curves import SIZES
from aggviz.team_size.papers.mixtures import Mixture
from aggviz.team_size.papers.results import TeamResults
from aggviz.team_size.papers.rounds import RecordedRound


def team_json(results: TeamResults) -> dict[str, Any]:
    return {
        "dropped": results.dropped,
        "models": {
            name: {
                "shared_fraction": _estimate(model.split.shared_fraction),
                "single_error": model.curve.team[1].estimate,
                "team_error": {str(size): value.estimate for size, value in model.curve.team.items()},
                "unbiased_error": {str(size): value.estimate for size, value in model.curve.unbiased.items()},
            }
            for name, model in results.models.items()
        },
        "rounds": [
            {
                "condition": recorded.condition,
                "round": recorded.round,
                "team_error": recorded.team_error.estimate,
                "spread": recorded.spread.estimate,
            }
            for recorded in _recorded_rounds(results)
        ],
        "verdict": words.headline(results),
        "warnings": list(results.warnings),
    }


def results_frame(results: TeamResults, mixture: Mixture | None) -> pd.DataFrame:
    """One row for each result, with its interval."""
    rows: list[dict[str, Any]] = []

    def add(measure: str, value: Interval | None, **about: object) -> None:
        if value:
            low, high = value.ends or (None, None)
            rows.append({"measure": measure, **about, "value": value.estimate, "low": low, "high": high})

    for name, model in results.models.items():
        for measure, value in vars(model.split).items():
            add(f"variance_{measure}", value, model=name)
        add("floor", model.curve.floor, model=name)
        add("possible_gain", model.curve.possible_gain, model=name)
        for size in SIZES:
            add("team_error", model.curve.team[size], model=name, team_size=size)
            add("unbiased_error", model.curve.unbiased[size], model=name, team_size=size)
        if model.compression:
            add("compression_slope", model.compression.slope, model=name)
            add("compression_crossing", model.compression.crossing, model=name)
    for (first, second), value in results.alignments.items():
        add("alignment", value, model=first, other_model=second)
    if mixture:
        for measure in ("mixed", "against_mean", "against_best"):
            add(f"mixture_{measure}", getattr(mixture, measure), team_size=len(mixture.own))
    for recorded in _recorded_rounds(results):
        for measure in ("team_error", "shared", "spread", "teammates", "teammates_by_chance"):
            add(f"round_{measure}", getattr(recorded, measure), condition=recorded.condition, round=recorded.round)
    columns = ["measure", "model", "other_model", "team_size", "condition", "round", "value", "low", "high"]
    return pd.DataFrame(rows, columns=columns).astype({"team_size": "Int64", "round": "Int64"})


def _recorded_rounds(results: TeamResults) -> tuple[RecordedRound, ...]:
    return results.rounds.stages if results.rounds else ()


def _estimate(value: Interval | None) -> float | None:
    return value.estimate if value else None
