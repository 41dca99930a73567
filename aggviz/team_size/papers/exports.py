"""The papers' figures as JSON, and as rows of a table."""

from collections.abc import Callable
from typing import Any

from aggviz.team_size.papers.curves import SIZES
from aggviz.team_size.papers.mixtures import Mixture
from aggviz.team_size.papers.results import ModelResults, PaperResults
from aggviz.team_size.papers.rounds import RecordedRound


def model_json(model: ModelResults) -> dict[str, Any]:
    return {
        "shared_fraction": model.split.shared_fraction.estimate if model.split.shared_fraction else None,
        "single_error": model.curve.team[1].estimate,
        "team_error": {str(size): value.estimate for size, value in model.curve.team.items()},
        "unbiased_error": {str(size): value.estimate for size, value in model.curve.unbiased.items()},
    }


def rounds_json(results: PaperResults) -> list[dict[str, Any]]:
    return [
        {
            "condition": recorded.condition,
            "round": recorded.round,
            "team_error": recorded.team_error.estimate,
            "spread": recorded.spread.estimate,
        }
        for recorded in _recorded_rounds(results)
    ]


def add_figures(results: PaperResults, mixture: Mixture | None, add: Callable[..., None]) -> None:
    """`add` takes a measure's name, its interval or None, and what it is about."""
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


def _recorded_rounds(results: PaperResults) -> tuple[RecordedRound, ...]:
    return results.rounds.stages if results.rounds else ()
