"""The named conditions on an analysis, shared by sweeps, claims and lesson tasks.

Files store these names, so a name never changes its meaning. `not ` before a name gives its opposite. In a scene that
lacks what a condition asks about (features, relations, owners or a goal), neither it nor its opposite holds.
"""

from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction
from typing import Literal, get_args

import numpy as np

from aggviz.analysis.goal import settled_goal
from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.coherence.audit import Audit
from aggviz.elicitation.assessment import Assessment
from aggviz.elicitation.ladder import Team
from aggviz.elicitation.rules import RuleName
from aggviz.errors import InputError
from aggviz.geometry.tolerance import CLOSE, COHERENT_WITHIN, NOISE
from aggviz.notation.relations import written_kind
from aggviz.scene.scene import Scene

Need = Literal["features", "relations", "owners", "goal", "polytope"]
_NOT = "not "
MECHANISMS = ("feasibility_expansion", "support_expansion", "binding_set_contraction")


@dataclass(frozen=True)
class Condition:
    """`label` and `opposite` are clauses that can follow “if” or “then”."""

    label: str
    opposite: str
    predicate: Callable[[SceneAnalysis], bool]
    needs: tuple[Need, ...] = ()

    def missing(self, scene: Scene) -> list[Need]:
        return [need for need in self.needs if _lacks(scene, need)]

    def holds(self, analysis: SceneAnalysis) -> bool:
        return not self.missing(analysis.scene) and self.predicate(analysis)

    def negated(self) -> "Condition":
        return Condition(self.opposite, self.label, lambda analysis: not self.predicate(analysis), self.needs)


def _lacks(scene: Scene, need: Need) -> bool:
    if need == "polytope":
        return any(written_kind(text) == "given" for text in scene.relations or ())
    return getattr(scene.aggregation if need == "owners" else scene, need) is None


def condition(name: str) -> Condition:
    """The condition with this name, which may begin with `not `. An unknown name raises InputError."""
    if not isinstance(name, str):
        raise InputError('A condition is named by text, such as "expanding".')
    plain = name.removeprefix(_NOT)
    if plain not in CONDITIONS:
        nearest = get_close_matches(plain.lower()[:50], CONDITIONS, 1, cutoff=0)[0]
        raise InputError(f"Unknown condition “{name}”. The nearest known name is “{nearest}”.")
    return CONDITIONS[plain] if plain == name else CONDITIONS[plain].negated()


def holds(name: str, analysis: SceneAnalysis) -> bool:
    return condition(name).holds(analysis)


def with_opposites(name: str) -> tuple[str, str]:
    return name, _NOT + name


def _of_team(label: str, opposite: str, test: Callable[[Team], bool]) -> Condition:
    return Condition(label, opposite, lambda a: a.team is not None and test(a.team), ("features",))


def _of_audit(label: str, opposite: str, test: Callable[[Audit], bool], *more: Need) -> Condition:
    return Condition(label, opposite, lambda a: a.coherence is not None and test(a.coherence), ("relations", *more))


def _of_repair(label: str, opposite: str, test: Callable[[Assessment], bool]) -> Condition:
    return Condition(label, opposite, lambda a: a.repair is not None and test(a.repair), ("features", "relations"))


def _rule(name: RuleName) -> Condition:
    return Condition(f"the rule is {name}", f"the rule is not {name}", lambda a: a.scene.aggregation.rule == name)


def _any_mechanism(team: Team) -> bool:
    found = team.mechanisms
    return found.feasibility_expansion or any(found.support_expansion) or any(found.binding_set_contraction)


def _agents_coherent(analysis: SceneAnalysis) -> bool:
    system, quotes = analysis.system, np.array(analysis.outputs, dtype=float)
    if system is None or quotes.max() > 1 + COHERENT_WITHIN:
        return False
    return bool(np.linalg.norm(quotes - system.polytope.repair(quotes), axis=1).max() <= COHERENT_WITHIN)


def _averaged(analysis: SceneAnalysis) -> bool:
    rule = analysis.resolved.rule
    return rule.name == "addition" and (not rule.weights or abs(sum(rule.weights, Fraction(-1))) <= NOISE)


def _goal_reached(analysis: SceneAnalysis) -> bool:
    goal = analysis.resolved.goal or ()
    return all(abs(x - wanted) <= CLOSE * sum(goal) for x, wanted in zip(analysis.team_output, goal, strict=True))


def _goal_elicitable(analysis: SceneAnalysis) -> bool:
    model, goal = analysis.model, settled_goal(analysis)
    return model is not None and goal is not None and Assessment(model, goal).elicitable


CONDITIONS: dict[str, Condition] = {
    # The rungs. Exactly one of these five holds.
    "expanding": _of_team(
        "the team reaches something new (it expands)",
        "the team reaches nothing new (it does not expand)",
        lambda team: team.rung == "expanding",
    ),
    "other_features": _of_team(
        "the verdict is “new with other features”",
        "the verdict is not “new with other features”",
        lambda team: team.rung == "other_features",
    ),
    "mechanism_only": _of_team(
        "the verdict is “a mechanism, but no power”",
        "the verdict is not “a mechanism, but no power”",
        lambda team: team.rung == "mechanism_only",
    ),
    "no_mechanism": _of_team(
        "the verdict is “an agent lacks a mechanism”",
        "the verdict is not “an agent lacks a mechanism”",
        lambda team: team.rung == "no_mechanism",
    ),
    "agent_not_elicitable": _of_team(
        "no prompt gets some agent’s output",
        "a prompt gets each agent’s output",
        lambda team: team.rung == "agent_not_elicitable",
    ),
    "power": _of_team(
        "some features would make the team’s output new (power)",
        "no features would make the team’s output new (no power)",
        lambda team: team.power.possible,
    ),
    "feasibility_expansion": _of_team(
        "the team crosses a wall (feasibility expansion)",
        "the team crosses no wall (no feasibility expansion)",
        lambda team: team.mechanisms.feasibility_expansion,
    ),
    "support_expansion": _of_team(
        "the team adds a dimension for some agent (support expansion)",
        "the team adds no dimension for any agent (no support expansion)",
        lambda team: any(team.mechanisms.support_expansion),
    ),
    "binding_set_contraction": _of_team(
        "the team steps off some agent’s wall (binding set contraction)",
        "the team steps off no agent’s wall (no binding set contraction)",
        lambda team: any(team.mechanisms.binding_set_contraction),
    ),
    "any_mechanism": _of_team("a mechanism holds for some agent", "no mechanism holds for any agent", _any_mechanism),
    "necessary_condition": _of_team(
        "a mechanism holds for every agent",
        "some agent has no mechanism",
        lambda team: not team.mechanisms.lacking,
    ),
    "agents_feasible": _of_team(
        "every agent’s output is allowed (feasible)",
        "some agent’s output is beyond a wall (infeasible)",
        lambda team: all(agent.feasible for agent in team.agents),
    ),
    "aggregate_feasible": _of_team(
        "the team’s output is allowed (feasible)",
        "the team’s output is beyond a wall (infeasible)",
        lambda team: team.aggregate.feasible,
    ),
    "aggregate_elicitable": _of_team(
        "one agent could produce the team’s output (elicitable)",
        "no single agent could produce the team’s output (not elicitable)",
        lambda team: team.aggregate.elicitable,
    ),
    "aggregate_binding": _of_team(
        "the team’s output lies on a wall",
        "the team’s output lies on no wall",
        lambda team: bool(team.aggregate.binding),
    ),
    "aggregate_empty": Condition(
        "the team’s output is empty", "the team’s output is not empty", lambda a: not any(a.team_output)
    ),
    "agents_agree": Condition(
        "all agents give the same output", "the agents’ outputs differ", lambda a: len(set(a.outputs)) == 1
    ),
    "tie": Condition(
        "several outputs tie for some agent’s reward",
        "no agent’s reward has a tie",
        lambda a: any(len(response.face) > 1 for response in a.responses if response),
        ("features",),
    ),
    "spare_agent": Condition(
        "one of three or more agents could go without changing the verdict",
        "there are under three agents, or none could go without changing the verdict",
        lambda a: bool(a.removable),
        ("features",),
    ),
    "coherent": _of_audit(
        "the team’s probabilities fit together (coherent)",
        "the team’s probabilities do not fit together (incoherent)",
        lambda audit: audit.coherent,
    ),
    "agents_coherent": Condition(
        "each agent’s own probabilities fit together",
        "some agent’s own probabilities do not fit together",
        _agents_coherent,
        ("relations",),
    ),
    "product": _of_audit(
        "owners who each fit are sure to fit together (a product)",
        "owners who each fit can still clash (not a product)",
        lambda audit: bool(audit.system.product),
        "owners",
        "polytope",
    ),
    "dutch_book": _of_audit(
        "a bettor can win for sure (a Dutch book)",
        "no bettor can win for sure (no Dutch book)",
        lambda audit: audit.exposure > CLOSE,
    ),
    "repair_feasible": _of_repair(
        "the repaired point is allowed (feasible)",
        "the repaired point is beyond a wall (infeasible)",
        lambda repair: repair.feasible,
    ),
    "repair_elicitable": _of_repair(
        "one agent could produce the repaired point",
        "no single agent could produce the repaired point",
        lambda repair: repair.elicitable,
    ),
    "goal_reached": Condition("the team’s output is the goal", "the team misses the goal", _goal_reached, ("goal",)),
    "goal_elicitable": Condition(
        "one agent could produce the goal",
        "no single agent could produce the goal",
        _goal_elicitable,
        ("features", "goal"),
    ),
    "constrained": Condition("there is a constraint", "there are no constraints", lambda a: bool(a.resolved.walls)),
    "close_call": Condition(
        "rounding could have decided the verdict", "the verdict is no close call", lambda a: a.close_call
    ),
    **{f"rule_{name}": _rule(name) for name in get_args(RuleName)},
    "averaged": Condition("the rule is addition, with weights that sum to 1", "the rule is not an average", _averaged),
}
