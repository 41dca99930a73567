"""Building a team whose output is a given goal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from aggviz.analysis.goal import settled_goal
from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.coherence.audit import MAX_AMOUNT
from aggviz.elicitation.assessment import Assessment
from aggviz.elicitation.reach import Barrier, Overshoot, covers, summands
from aggviz.errors import InputError
from aggviz.geometry.exact import Vector, at_budget
from aggviz.scene.edits import written
from aggviz.scene.files import SceneSource, load_scene
from aggviz.scene.scene import Scene
from aggviz.text import counted, short_repr, short_tuple

Way = Literal["single", "intersection", "addition"]
_TITLES: dict[Way, str] = {
    "single": "One agent for the goal",
    "intersection": "A team for the goal, by intersection",
    "addition": "A team for the goal, by addition",
}


@dataclass(frozen=True)
class Design:
    """`teams` has a scene for each way that reaches the goal. If one agent does, the rules are not tried.

    `overshoot` says why no intersection reaches it, and `barrier` why no sum does. `undecided` says why the
    question of an intersection is still open, if it is.
    """

    goal: Assessment
    teams: dict[Way, Scene]
    overshoot: Overshoot | None = None
    barrier: Barrier | None = None
    undecided: str = ""

    def __repr__(self) -> str:
        ways = [f"{way} ({counted(len(team.agents), 'agent')})" for way, team in self.teams.items()]
        if self.undecided:
            ways.append("intersection undecided")
        return short_repr("Design", f"goal {short_tuple(self.goal.output)}, {', '.join(ways) or 'no team'}")


def design_team(scene: SceneSource, goal: Sequence[float | str | Fraction] | None = None) -> Design:
    """Find agents whose combined output is a goal: one agent, or else an intersection or a sum of several.

    A goal t is a sum of elicitable outputs exactly when the elicitable corners span it. It is an intersection of them
    exactly when, for each dimension i, some elicitable y has `y ≥ t` and `y_i = t_i`.

    Args:
        scene: A scene with features, in any form that `analyse` takes.
        goal: An amount for each dimension. By default, the scene's own goal.

    Returns:
        A scene for each way that reaches the goal, and the obstacle to each rule that does not.

    Raises:
        InputError: Without features or a goal, or for a fault in the scene.
    """
    scene = load_scene(scene)
    if isinstance(goal, str):
        raise InputError("Give the goal as a list, with an amount per dimension.", "goal")
    if goal is not None:
        scene = scene.set("goal", goal)
    search = DesignSearch(scene)
    for _ in search.work:
        pass
    return search.result()


class DesignSearch:
    """A design under way. Only the search for an intersection can be long; `work` yields the share that is done."""

    def __init__(self, scene: Scene) -> None:
        analysis = SceneAnalysis(scene)
        model, goal = analysis.model, settled_goal(analysis)
        if model is None:
            raise InputError("Without features no prompt can ask for anything. Add some to design a team.", "features")
        if goal is None:
            raise InputError("There is no goal. Give one, with an amount per dimension.", "goal")
        assessment = Assessment(model, goal)
        self.work: Iterator[float] = iter(())
        if assessment.elicitable:
            self._design = Design(assessment, {"single": _team(scene, goal, "single", [goal])})
            return
        self._design = Design(assessment, {}, undecided="The search has not finished.")
        parts = summands(model, goal)
        if isinstance(parts, Barrier):
            self._design = replace(self._design, barrier=parts)
        else:
            self._design = replace(self._design, teams={"addition": _team(scene, goal, "addition", parts)})
        self.work = self._intersect(scene, assessment)

    def result(self) -> Design:
        return self._design

    def _intersect(self, scene: Scene, goal: Assessment) -> Iterator[float]:
        try:
            found = yield from covers(goal.model, goal.output)
        except InputError as error:
            # Too many faces to search. What is known of addition still stands.
            self._design = replace(self._design, undecided=error.cause)
            return
        if isinstance(found, Overshoot):
            self._design = replace(self._design, overshoot=found, undecided="")
        else:
            teams: dict[Way, Scene] = {"intersection": _team(scene, goal.output, "intersection", found)}
            self._design = replace(self._design, teams=teams | self._design.teams, undecided="")


def _team(scene: Scene, goal: Vector, way: Way, outputs: list[Vector]) -> Scene:
    aggregation: dict[str, object] = {"rule": "intersection" if way == "intersection" else "addition"}
    if way == "addition":
        # Every agent gets the goal's own budget, so the team's output is an average of theirs.
        aggregation["weights"] = written(at_budget([sum(output) for output in outputs]))
        outputs = [at_budget(output, sum(goal)) for output in outputs]
    draft = scene.to_dict() | {"title": _TITLES[way], "note": None, "aggregation": aggregation}
    draft["agents"] = [{"output": written(output)} for output in outputs]
    if max(goal) > MAX_AMOUNT:
        # So large an amount cannot be read as a probability.
        draft["relations"] = None
    return Scene.from_dict(draft)
