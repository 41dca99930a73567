"""The rules that make one output out of the agents' outputs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from statistics import median
from typing import Literal

from aggviz.geometry.exact import Vector, combine

RuleName = Literal["intersection", "addition", "maximum", "median", "owner", "point"]


@dataclass(frozen=True)
class Rule:
    name: RuleName
    weights: Vector = ()
    owners: tuple[int, ...] = ()
    point: Vector = ()

    def apply(self, outputs: Sequence[Vector]) -> Vector:
        """The team's output, from an output for each agent."""
        columns = zip(*outputs, strict=True)
        match self.name:
            case "intersection":
                return tuple(map(min, columns))
            case "maximum":
                return tuple(map(max, columns))
            case "median":
                return tuple(median(column) for column in columns)
            case "addition":
                return combine(self.shares(len(outputs)), outputs)
            case "owner":
                return tuple(column[owner] for column, owner in zip(columns, self.owners, strict=True))
            case "point":
                return self.point

    def shares(self, agents: int) -> Vector:
        """Each agent's weight in a sum. Without weights, it is an average."""
        return self.weights or (Fraction(1, agents),) * agents

    def without(self, agent: int) -> "Rule | None":
        """The rule for the team less one agent. None if the rule cannot do without it."""
        weights = self.weights[:agent] + self.weights[agent + 1 :]
        if agent in self.owners or (weights and not any(weights)):
            return None
        owners = tuple(owner - 1 if owner > agent else owner for owner in self.owners)
        return replace(self, weights=weights, owners=owners)
