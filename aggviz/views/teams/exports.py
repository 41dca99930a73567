"""What can be taken away from a table of estimates: JSON, and a table of every figure."""

from typing import Any

import pandas as pd

from aggviz.evidence.bootstrap import Interval
from aggviz.evidence.teams.curves import SIZES
from aggviz.evidence.teams.mixtures import Mixture
from aggviz.evidence.teams.study import Study
from aggviz.views.teams import words


def team_json(study: Study) -> dict[str, Any]:
    return {
        "dropped": study.dropped,
        "models": {
            name: {
                "shared_fraction": _estimate(model.split.shared_fraction),
                "single_error": model.curve.team[1].estimate,
                "team_error": {str(size): value.estimate for size, value in model.curve.team.items()},
                "unbiased_error": {str(size): value.estimate for size, value in model.curve.unbiased.items()},
            }
            for name, model in study.models.items()
        },
        "rounds": [
            {
                "condition": stage.condition,
                "round": stage.round,
                "team_error": stage.team_error.estimate,
                "spread": stage.spread.estimate,
            }
            for stage in (study.rounds.stages if study.rounds else ())
        ],
        "verdict": words.headline(study),
        "warnings": list(study.warnings),
    }


def results_frame(study: Study, mixture: Mixture | None) -> pd.DataFrame:
    """One row for each figure, with its interval."""
    rows: list[dict[str, Any]] = []

    def add(measure: str, value: Interval | None, **about: object) -> None:
        if value:
            low, high = value.ends or (None, None)
            rows.append({"measure": measure, **about, "value": value.estimate, "low": low, "high": high})

    for name, model in study.models.items():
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
    for (first, second), value in study.alignments.items():
        add("alignment", value, model=first, other_model=second)
    if mixture:
        for measure in ("mixed", "against_mean", "against_best"):
            add(f"mixture_{measure}", getattr(mixture, measure), team_size=len(mixture.own))
    for stage in study.rounds.stages if study.rounds else ():
        for measure in ("team_error", "shared", "spread", "teammates", "teammates_by_chance"):
            add(f"round_{measure}", getattr(stage, measure), condition=stage.condition, round=stage.round)
    columns = ["measure", "model", "other_model", "team_size", "condition", "round", "value", "low", "high"]
    return pd.DataFrame(rows, columns=columns).astype({"team_size": "Int64", "round": "Int64"})


def _estimate(value: Interval | None) -> float | None:
    return value.estimate if value else None
