"""The three mechanisms, and the highest rung of the ladder that a team reaches."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from aggviz.elicitation.assessment import Assessment
from aggviz.elicitation.power import Power, find_power
from aggviz.text import counted, short_repr

Rung = Literal["agent_not_elicitable", "no_mechanism", "mechanism_only", "other_features", "expanding"]


@dataclass(frozen=True)
class Mechanisms:
    """Which mechanisms hold. By Theorem 3.7 of Ananthakrishnan and Jagadeesan (arXiv:2602.21556), a team can expand
    only by feasibility expansion, or if each agent has support expansion or binding set contraction.
    """

    feasibility_expansion: bool
    # Per agent: the dimensions that only the aggregate uses, and the walls tight at the agent but slack there.
    new_dimensions: tuple[tuple[int, ...], ...]
    released_walls: tuple[tuple[int, ...], ...]

    def __repr__(self) -> str:
        found = ["feasibility_expansion"] if self.feasibility_expansion else []
        for name in ("support_expansion", "binding_set_contraction"):
            holds = getattr(self, name)
            if any(holds):
                found.append(f"{name} for {holds.count(True)} of {counted(len(holds), 'agent')}")
        return short_repr("Mechanisms", ", ".join(found) or "none")

    @property
    def support_expansion(self) -> tuple[bool, ...]:
        return tuple(map(bool, self.new_dimensions))

    @property
    def binding_set_contraction(self) -> tuple[bool, ...]:
        return tuple(map(bool, self.released_walls))

    @property
    def lacking(self) -> tuple[int, ...]:
        """The agents for which no mechanism holds. Expansion needs there to be none."""
        if self.feasibility_expansion:
            return ()
        pairs = enumerate(zip(self.new_dimensions, self.released_walls, strict=True))
        return tuple(k for k, (added, released) in pairs if not added and not released)


@dataclass(frozen=True)
class Team:
    agents: tuple[Assessment, ...]
    aggregate: Assessment

    @cached_property
    def mechanisms(self) -> Mechanisms:
        aggregate = self.aggregate
        not_slack = aggregate.binding + aggregate.violated
        return Mechanisms(
            all(agent.feasible for agent in self.agents) and not aggregate.feasible,
            tuple(tuple(i for i in aggregate.support if i not in agent.support) for agent in self.agents),
            tuple(tuple(wall for wall in agent.binding if wall not in not_slack) for agent in self.agents),
        )

    @cached_property
    def power(self) -> Power:
        return find_power(self.agents, self.aggregate)

    @cached_property
    def rung(self) -> Rung:
        if not all(agent.elicitable for agent in self.agents):
            return "agent_not_elicitable"
        if not self.aggregate.elicitable:
            return "expanding"
        if self.mechanisms.lacking:
            return "no_mechanism"
        return "other_features" if self.power.possible else "mechanism_only"
