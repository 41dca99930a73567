"""Scene → SceneAnalysis. Each finding is computed when it is first asked for."""

from functools import cached_property, lru_cache

import numpy as np

from aggviz.coherence.audit import Audit, audit_quote
from aggviz.coherence.polytope import HeldClash
from aggviz.coherence.system import System, build_system
from aggviz.coherence.worlds import Contradiction
from aggviz.elicitation.assessment import Assessment
from aggviz.elicitation.ladder import Mechanisms, Rung, Team
from aggviz.elicitation.model import Model
from aggviz.elicitation.power import Power
from aggviz.elicitation.response import Response, best_response
from aggviz.elicitation.rules import Rule
from aggviz.errors import InputError
from aggviz.geometry.arrays import Floats
from aggviz.geometry.cone import Cone
from aggviz.geometry.denoising import is_noisy, onto_near_walls, recover
from aggviz.geometry.exact import Ray, Vector, floats, ray
from aggviz.geometry.tolerance import CLOSE, CLOSE_RESIDUAL, DUST
from aggviz.notation.relation_lists import parse_relations
from aggviz.scene.resolve import Prompt, resolve
from aggviz.scene.scene import Scene


class SceneAnalysis:
    """Everything that aggviz says about a scene. Outputs are exact fractions, and indices count from 0.

    Without features, `agents` is empty, and `aggregate`, `mechanisms`, `power`, `rung` and `expanding` are None.
    Without relations, `coherence` is None.
    """

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.resolved = resolve(scene)
        features, walls = self.resolved.features, tuple(map(ray, self.resolved.walls))
        self.model = None if features is None else _model(len(scene.dimensions), walls, features)
        self.system = _system(scene)

    @cached_property
    def responses(self) -> tuple[Response | None, ...]:
        """None for a pinned agent."""
        model = self.model
        return tuple(
            best_response(model, agent.reward, agent.weights, agent.budget)
            if model and isinstance(agent, Prompt)
            else None
            for agent in self.resolved.agents
        )

    @cached_property
    def outputs(self) -> tuple[Vector, ...]:
        responses = iter(filter(None, self.responses))
        return tuple(
            next(responses).output if isinstance(agent, Prompt) else self._settled(agent, is_noisy(agent))
            for agent in self.resolved.agents
        )

    @cached_property
    def team_output(self) -> Vector:
        return self._combine(self.resolved.rule, self.outputs)

    @cached_property
    def team(self) -> Team | None:
        if self.model is None:
            return None
        return Team(tuple(Assessment(self.model, x) for x in self.outputs), Assessment(self.model, self.team_output))

    @property
    def agents(self) -> tuple[Assessment, ...]:
        return self.team.agents if self.team else ()

    @property
    def aggregate(self) -> Assessment | None:
        return self.team.aggregate if self.team else None

    @property
    def mechanisms(self) -> Mechanisms | None:
        return self.team.mechanisms if self.team else None

    @property
    def power(self) -> Power | None:
        return self.team.power if self.team else None

    @property
    def rung(self) -> Rung | None:
        return self.team.rung if self.team else None

    @property
    def expanding(self) -> bool | None:
        return self.rung == "expanding" if self.team else None

    @cached_property
    def close_call(self) -> bool:
        if self.team is None:
            return self.coherence is not None and DUST < self.coherence.residual < CLOSE_RESIDUAL
        unsure = any(response.near_tie or not response.converged for response in self.responses if response)
        return unsure or any(assessment.close_call for assessment in (*self.team.agents, self.team.aggregate))

    @cached_property
    def removable(self) -> tuple[int, ...]:
        """With three or more agents: those that could each be removed without changing the rung."""
        if self.team is None or len(self.outputs) < 3:
            return ()
        smaller = map(self.without, range(len(self.outputs)))
        return tuple(k for k, team in enumerate(smaller) if team is not None and team.rung == self.rung)

    def without(self, agent: int) -> Team | None:
        """The team less one agent. None if the rule cannot do without it."""
        rule = self.resolved.rule.without(agent)
        if self.team is None or rule is None:
            return None
        others = self.team.agents[:agent] + self.team.agents[agent + 1 :]
        output = self._combine(rule, tuple(other.output for other in others))
        same = self.team.aggregate
        return Team(others, same if output == same.output else Assessment(same.model, output))

    @cached_property
    def coherence(self) -> Audit | None:
        if self.system is None:
            return None
        names = self.scene.dimensions
        audit = audit_quote(self.system, floats(self.team_output), frozenset(map(names.index, self.scene.fixed or ())))
        try:
            if audit.held:
                _ = audit.repaired
        except HeldClash as clash:
            raise clash.naming([names[index] for index in clash.questions]) from None
        return audit

    @cached_property
    def log_repair(self) -> Floats | None:
        """For the picture, so only where two or three probabilities need a repair."""
        audit = self.coherence
        if audit is None or self.model or audit.system.size not in (2, 3) or audit.coherent or audit.quote.max() > 1:
            return None
        return np.asarray(audit.repairs("log", holding=True).points[0])

    @cached_property
    def repair(self) -> Assessment | None:
        """The repaired probabilities, read as an output again."""
        if self.model is None or self.coherence is None:
            return None
        assembled = self.coherence.assembled
        if abs(self.coherence.repaired - assembled).max() <= DUST * assembled.max():
            return self.aggregate
        return Assessment(self.model, onto_near_walls(recover(self.coherence.repaired), self.model.cone.walls, CLOSE))

    def _combine(self, rule: Rule, outputs: tuple[Vector, ...]) -> Vector:
        written = [agent for agent in self.resolved.agents if not isinstance(agent, Prompt)]
        noisy = any(map(is_noisy, [*written, rule.point])) or any(r.irrational for r in self.responses if r)
        return self._settled(rule.apply(outputs), noisy)

    def _settled(self, output: Vector, noisy: bool) -> Vector:
        return onto_near_walls(output, self.model.cone.walls) if noisy and self.model else output


def checked(scene: Scene, analysis_type: type[SceneAnalysis] = SceneAnalysis) -> SceneAnalysis:
    """Raises any InputError now. The limit on a quote shows only once the outputs are known."""
    analysis = analysis_type(scene)
    audit = analysis.coherence
    # A search may reach its cap, and a published page lacks some solvers.
    if audit and audit.system.polytope.searched:
        _ = audit.stakes
    elif audit:
        _ = audit.repaired
    return analysis


@lru_cache(maxsize=64)
def _model(size: int, walls: tuple[Ray, ...], features: tuple[Vector, ...]) -> Model:
    return Model(Cone(size, walls), features)


def _system(scene: Scene) -> System | None:
    if scene.relations is None:
        return None
    relations = parse_relations(scene.relations, scene.dimensions)
    try:
        return build_system(len(scene.dimensions), relations, scene.aggregation.owners)
    except Contradiction as error:
        clash = "; ".join(scene.relations[index] for index in error.clash)
        if len(error.clash) == 1:
            raise InputError(f"This relation can never hold: {clash}. Change it or remove it.", "relations") from None
        cause = f"These relations contradict each other: {clash}. Change or remove any one of them."
        raise InputError(cause, "relations") from None
