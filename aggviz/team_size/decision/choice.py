"""What the user is deciding between: two sizes of one model's team, at some prices."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from numbers import Real

from aggviz.errors import InputError
from aggviz.tables.intervals import Interval
from aggviz.team_size.decision.prices import Cost, Prices, no_such_model, read_prices
from aggviz.team_size.decision.team import ModelTeams

MOST_AGENTS = 1_000_000
_USUAL_TEAM = 5


@dataclass(frozen=True, eq=False)
class Choice:
    """`team` is today's model. Unless it `is_named` by the user, it is the most accurate at today's size.

    Unless the sizes `are_given`, they are one agent and as many as were logged.
    """

    team: ModelTeams
    now: int
    then: int
    prices: Prices
    is_named: bool
    are_given: bool

    @cached_property
    def gain(self) -> Interval | None:
        return self.team.gain(self.now, self.then)

    @property
    def larger(self) -> int:
        return max(self.now, self.then)

    def is_extrapolated(self, team: ModelTeams) -> bool:
        return self.larger > team.logged

    def price_of(self, team: ModelTeams) -> float | None:
        """In answers, unless today's model has a price."""
        return self.prices.by_model.get(team.name) if self.is_priced else 1.0

    def cost_of(self, team: ModelTeams, size: int) -> float:
        """For one question, with a model that has a price."""
        return size * (self.price_of(team) or 0)

    @property
    def is_priced(self) -> bool:
        return self.team.name in self.prices.by_model


def checked_sizes(now: object, then: object) -> tuple[int, int] | None:
    if now is None and then is None:
        return None
    if now is None or then is None:
        raise InputError("Give both sizes of the team, “now” and “then”, or neither.")
    return _size(now, "now"), _size(then, "then")


def choice_among(
    teams: Mapping[str, ModelTeams], sizes: tuple[int, int] | None, cost: Cost | None, model: str | None
) -> Choice:
    if model is not None and model not in teams:
        raise InputError(no_such_model(model, teams), "model")
    prices, now = read_prices(cost, teams), sizes[0] if sizes else 1

    def rank(team: ModelTeams) -> tuple[bool, bool, bool, float, str]:
        is_unpriced = team.name not in prices.by_model
        return bool(team.loss), is_unpriced, team.logged == 1, team.error(min(now, team.logged)), team.name

    team = min(teams.values(), key=rank) if model is None else teams[model]
    then = sizes[1] if sizes else team.sizes[-1] if team.logged > 1 else _USUAL_TEAM
    return Choice(team, now, then, prices, is_named=model is not None, are_given=sizes is not None)


def _size(size: object, name: str) -> int:
    if isinstance(size, bool) or not isinstance(size, Real) or not 1 <= float(size) <= MOST_AGENTS or float(size) % 1:
        raise InputError(f"A team's size is a whole number from 1 to {MOST_AGENTS:,}.", name)
    return int(float(size))
