"""What would do better than the larger team, where the data can tell."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import NEGLIGIBLE
from aggviz.tables.intervals import FEWEST_UNITS, Interval
from aggviz.team_size.decision.choice import MOST_AGENTS, Choice
from aggviz.team_size.decision.drawn import mixed_errors
from aggviz.team_size.decision.paired import is_gain, paired_gain
from aggviz.team_size.decision.team import ModelTeams
from aggviz.team_size.votes.ballots import RIGHT, count_of
from aggviz.team_size.votes.counting import ways_to_pick

# A smaller team is named if it saves the first share of the cost, and adds at most the second to the error.
_SAVING, _NEARLY = 0.2, 0.05
# Another model is called cheaper at this share of the cost.
_FAR_CHEAPER = 0.5
MOST_RIVALS = 20
_MOST_PARTNERS = 4

# So many agents of each model.
Lineup = Sequence[tuple[ModelTeams, int]]


@dataclass(frozen=True)
class Rival:
    """Another team that costs no more than the baseline, whose error it cuts by `gain`."""

    lineup: Lineup
    gain: Interval


@dataclass(frozen=True)
class Outclassed:
    """One agent of `winner` beats any number of each in `always`, and any logged number of each in `so_far`."""

    winner: ModelTeams
    always: list[ModelTeams]
    so_far: list[ModelTeams]


def smaller_team(choice: Choice) -> tuple[int, float] | None:
    """The smallest team that is nearly as good as the larger one, and the most that it adds to the error."""
    team = choice.team
    if not team.reaches(choice.larger):
        return None
    allowed = _NEARLY * team.error(choice.larger)
    for size in team.sizes[: math.floor((1 - _SAVING) * choice.larger)]:
        if team.error(size) - team.error(choice.larger) <= allowed:
            gain = team.gain(size, choice.larger)
            if gain and gain.ends and gain.ends[1] <= allowed:
                return size, gain.ends[1]
    return None


def rivals_of(choice: Choice, teams: Sequence[ModelTeams]) -> list[ModelTeams]:
    """The other models that have a verdict, the most accurate first."""
    others = [team for team in teams if team is not choice.team and not team.loss]
    return sorted(others, key=lambda team: (team.error(1), team.name))[:MOST_RIVALS]


def other_model(choice: Choice, rivals: Sequence[ModelTeams]) -> Rival | None:
    return _best_shown(choice, [lineup for team in rivals if (lineup := _at_same_cost(choice, [team]))])


def cheaper_model(choice: Choice, rivals: Sequence[ModelTeams]) -> Rival | None:
    """The cheapest team of another model that seems nearly as good as the baseline. Its interval says how surely."""
    today, baseline = choice.team, baseline_size(choice)
    budget = _FAR_CHEAPER * choice.cost_of(today, baseline) * (1 + NEGLIGIBLE)
    found = []
    for team in filter(choice.price_of, rivals):
        if len(common := _common_questions([today, team])) >= FEWEST_UNITS:
            allowed = (1 + _NEARLY) * _errors_on(common, today, baseline).mean()
            found += [
                (team, size)
                for size in team.sizes
                if choice.cost_of(team, size) <= budget and _errors_on(common, team, size).mean() <= allowed
            ]
    lineup = sorted(found, key=lambda each: choice.cost_of(*each))[:1]
    gain = _gain_over_today(choice, lineup, len(rivals))
    return Rival(lineup, gain) if gain and gain.ends else None


def mixture(choice: Choice, rivals: Sequence[ModelTeams]) -> Rival | None:
    """Today's model with one of the best others, or with all of those. A mixture must beat each of its own models."""
    partners = [team for team in rivals if choice.price_of(team)][:_MOST_PARTNERS]
    groups = [[partner] for partner in partners] + ([partners] if len(partners) > 1 else [])
    best = _best_shown(choice, [lineup for group in groups if (lineup := _at_same_cost(choice, [choice.team, *group]))])
    if best is None:
        return None
    alone = [_gain_over_today(choice, _at_same_cost(choice, [team]), 1) for team, _ in best.lineup[1:]]
    return best if all(gain is None or gain.estimate < best.gain.estimate for gain in alone) else None


def outclassed(teams: Sequence[ModelTeams]) -> Outclassed | None:
    winner, *others = sorted(teams, key=lambda team: (team.error(1), team.name))
    always: list[ModelTeams] = []
    so_far: list[ModelTeams] = []
    for team in others:
        common = _common_questions([winner, team])
        if len(common) < FEWEST_UNITS or team.logged == 1:
            continue
        single = _errors_on(common, winner, 1)
        best_size = min(team.sizes, key=lambda size: _errors_on(common, team, size).mean())
        at_best, at_last = (
            paired_gain(_errors_on(common, team, size), single, team.scoring.kind, len(others))
            for size in (best_size, team.sizes[-1])
        )
        if not (is_gain(at_best) and is_gain(at_last)):
            continue
        (always if _outlasts(at_last, team.gain(team.sizes[-1], MOST_AGENTS)) else so_far).append(team)
    return Outclassed(winner, always, so_far) if always or so_far else None


def _outlasts(lead: Interval, catching_up: Interval | None) -> bool:
    """Whether a lead is shown to exceed all that more agents can gain. Without a range, they might gain anything."""
    if not (lead.ends and catching_up and catching_up.ends):
        return False
    doubt = math.hypot(lead.estimate - lead.ends[0], catching_up.ends[1] - catching_up.estimate)
    return lead.estimate - catching_up.estimate > doubt


def judged_error(team: ModelTeams, size: int) -> float:
    """The share of questions on which none of so many votes is right, for a size among the team's `sizes`."""
    counts = team.answers.counts
    not_right = counts - count_of(RIGHT, team.answers)
    return float(np.mean(ways_to_pick(not_right, size)[:, -1] / ways_to_pick(counts, size)[:, -1]))


def baseline_size(choice: Choice) -> int:
    """Rivals are held against a team that was measured."""
    return min(choice.larger, choice.team.logged)


def _at_same_cost(choice: Choice, teams: Sequence[ModelTeams]) -> Lineup:
    """The baseline's cost in equal parts, each spent on one model. Empty if some part buys no answer."""
    part = choice.cost_of(choice.team, baseline_size(choice)) / len(teams)
    lineup = [
        (team, math.floor(min(part / (choice.price_of(team) or math.inf) + NEGLIGIBLE, team.logged))) for team in teams
    ]
    return lineup if all(size for _, size in lineup) else []


def _best_shown(choice: Choice, lineups: Sequence[Lineup]) -> Rival | None:
    gains = [(lineup, _gain_over_today(choice, lineup, len(lineups))) for lineup in lineups]
    shown = [Rival(lineup, gain) for lineup, gain in gains if gain and is_gain(gain)]
    return max(shown, key=lambda rival: rival.gain.estimate, default=None)


def _gain_over_today(choice: Choice, lineup: Lineup, comparisons: int) -> Interval | None:
    today = choice.team
    common = _common_questions([today, *(team for team, _ in lineup)])
    if not lineup or len(common) < FEWEST_UNITS:
        return None
    if len(lineup) == 1:
        errors = _errors_on(common, *lineup[0])
    else:
        errors = mixed_errors([(team.answers.only(common), size) for team, size in lineup], today.scoring)
    return paired_gain(_errors_on(common, today, baseline_size(choice)), errors, today.scoring.kind, comparisons)


def _common_questions(teams: Sequence[ModelTeams]) -> NDArray[np.int64]:
    common = teams[0].answers.questions
    for team in teams[1:]:
        common = np.intersect1d(common, team.answers.questions, assume_unique=True)
    return common


def _errors_on(questions: NDArray[np.int64], team: ModelTeams, size: int) -> Floats:
    return team.errors_at(size)[np.searchsorted(team.answers.questions, questions)]
