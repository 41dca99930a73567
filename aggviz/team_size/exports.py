"""What can be taken away from a table of answers: JSON, and a table of every result."""

from typing import Any

import pandas as pd

from aggviz.tables.intervals import Interval
from aggviz.team_size.decision.choice import Choice
from aggviz.team_size.decision.team import ModelTeams
from aggviz.team_size.papers.exports import add_figures, model_json, rounds_json
from aggviz.team_size.papers.mixtures import Mixture
from aggviz.team_size.results import TeamResults
from aggviz.team_size.words import headline


def team_json(results: TeamResults, choice: Choice) -> dict[str, Any]:
    return {
        "dropped": results.answers.dropped,
        "models": {name: _team_json(results, team, choice) for name, team in results.teams.items()},
        "rounds": rounds_json(results.papers) if results.papers else None,
        "verdict": " ".join(headline(results, choice)),
        "warnings": results.all_warnings,
        "kind": results.kind,
    }


def _team_json(results: TeamResults, team: ModelTeams, choice: Choice) -> dict[str, Any]:
    if results.papers:
        figures = model_json(results.papers.models[team.name])
    else:
        figures = {"shared_fraction": None, "single_error": team.error(1), "team_error": None, "unbiased_error": None}
    figures["expected_error"] = {str(size): team.error(size) for size in team.sizes}
    if choice.are_given:
        gain = team.gain(choice.now, choice.then)
        figures["decision"] = {
            "gain": gain.estimate if gain else None,
            "interval": list(gain.ends) if gain and gain.ends else None,
            "extrapolated": choice.is_extrapolated(team),
        }
    return figures


def results_frame(results: TeamResults, choice: Choice, mixture: Mixture | None = None) -> pd.DataFrame:
    """One row for each result, with its interval. `mixture` stands in place of the papers' own."""
    rows: list[dict[str, Any]] = []

    def add(measure: str, value: Interval | None, **about: object) -> None:
        if value:
            low, high = value.ends or (None, None)
            rows.append({"measure": measure, **about, "value": value.estimate, "low": low, "high": high})

    if results.papers:
        add_figures(results.papers, mixture or results.papers.mixture, add)
    for name, team in results.teams.items():
        for size in team.sizes:
            add("expected_error", Interval(team.error(size), None), model=name, team_size=size)
        if choice.are_given:
            add(f"gain_from_{choice.now}", team.gain(choice.now, choice.then), model=name, team_size=choice.then)
    columns = ["measure", "model", "other_model", "team_size", "condition", "round", "value", "low", "high"]
    return pd.DataFrame(rows, columns=columns).astype({"team_size": "Int64", "round": "Int64"})
