"""“Walk me through it”: a scene built up in a few steps, with one plain sentence each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.canvas import walk_words as words
from aggviz.canvas.view import LAYERS
from aggviz.elicitation.ladder import Team

_NEVER_SHOWN = frozenset({"reach"})
# The layers in the order of the walk. A step shows its own, and all that come earlier.
_ORDER = (
    "cone",
    "elicitable",
    "agents",
    "binding",
    "aggregate",
    "construction",
    "mechanisms",
    "goal",
    "verdict",
    "polytope",
    "path",
)


@dataclass(frozen=True)
class WalkStep:
    title: str
    sentence: str
    # The layers that are still hidden.
    hidden: frozenset[str]
    # What to highlight: `wall/0`, `feature/0`, `agent/0`, `team`, `polytope` or `repair`.
    objects: tuple[str, ...]
    # The board that shows it best.
    board: str


class _Stop(NamedTuple):
    title: str
    sentence: str
    last_layer: str
    objects: tuple[str, ...]
    board: str


def walk_steps(analysis: SceneAnalysis) -> list[WalkStep]:
    """From two to six steps. One that would show nothing is left out, and the last shows the whole scene."""
    *earlier, last = _stops(analysis)
    steps = [WalkStep(s.title, s.sentence, _hidden(analysis, s.last_layer), s.objects, s.board) for s in earlier]
    return [*steps, WalkStep(last.title, last.sentence, _NEVER_SHOWN, last.objects, last.board)]


def _hidden(analysis: SceneAnalysis, last_layer: str) -> frozenset[str]:
    hidden = frozenset(LAYERS).difference(_ORDER[: _ORDER.index(last_layer) + 1])
    # Without features, the verdict is about the repair, and would give the last step away.
    return hidden if analysis.team else hidden | {"verdict"}


def _stops(analysis: SceneAnalysis) -> Iterator[_Stop]:
    team, audit, resolved = analysis.team, analysis.coherence, analysis.resolved
    # With three dimensions, only the view in space shows amounts. The triangle shows mixes, and needs features.
    amounts = "space" if len(analysis.scene.dimensions) == 3 else "outputs"
    mixes = "outputs" if team else amounts
    if team and resolved.walls:
        yield _Stop("The walls", words.walls(analysis), "cone", _named("wall", range(len(resolved.walls))), mixes)
    if resolved.features:
        features = _named("feature", range(len(resolved.features)))
        yield _Stop("What prompts see", words.features(analysis), "elicitable", features, "features")
    touched = [wall for agent in analysis.agents if agent.support for wall in agent.binding]
    agents = _named("agent", range(len(analysis.outputs))) + _named("wall", touched)
    yield _Stop("What each agent says", words.agents(analysis), "binding", agents, mixes)
    yield _Stop("The team’s answer", words.rule(analysis), "construction", ("team",), amounts)
    if team:
        board = mixes if team.aggregate.support else amounts
        yield _Stop("Is it new?", words.mechanism(analysis, team), "verdict", _mechanism_objects(team), board)
    if audit and not team:
        yield _Stop("What must fit together", words.relations(analysis), "polytope", ("polytope",), amounts)
    if audit and words.fits_as_given(analysis, audit):
        yield _Stop("Does it fit?", words.repair(analysis, audit), "path", ("polytope", "team"), amounts)
    elif audit:
        yield _Stop("The repair", words.repair(analysis, audit), "path", ("polytope", "team", "repair"), amounts)


def _mechanism_objects(team: Team) -> tuple[str, ...]:
    if team.rung == "agent_not_elicitable":
        return _named("agent", (k for k, agent in enumerate(team.agents) if not agent.elicitable))
    if team.rung == "no_mechanism":
        return ("team", f"agent/{team.mechanisms.lacking[0]}")
    released = (wall for walls in team.mechanisms.released_walls for wall in walls)
    return ("team", *_named("wall", team.aggregate.violated or released))


def _named(kind: str, indices: Iterable[int]) -> tuple[str, ...]:
    return tuple(f"{kind}/{index}" for index in sorted(set(indices)))
