"""Scenes that are one step simpler than a given one."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from math import ceil, floor

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.scene import edits
from aggviz.scene.resolve import resolve
from aggviz.scene.scene import Scene
from aggviz.whatif.claims import USUAL_SIZES, size
from aggviz.whatif.quantities import Quantities
from aggviz.whatif.simple_numbers import intricacy

_PLAIN_RULES = ("addition", "intersection")


def complexity(scene: Scene) -> tuple[int, int, int]:
    """Parts count most, then options that could be left at their defaults, then the size of the numbers."""
    parts = sum(size(scene, part) for part in USUAL_SIZES) + len(scene.parameters or ())
    optional: list[object] = [scene.aggregation.weights, scene.goal]
    for agent in scene.agents:
        optional += [agent.reward, agent.budget]
    options = sum(1 for value in optional if value is not None)
    if scene.aggregation.rule not in _PLAIN_RULES:
        options += 1
    return parts, options, sum(intricacy(quantity.value) for quantity in Quantities(scene).by_path.values())


def simplifications(analysis: SceneAnalysis) -> Iterator[Callable[[], Scene]]:
    """Edits to try, the boldest first. Each may raise InputError, or turn out to be no simpler."""
    scene = analysis.scene
    # Two dimensions can be drawn, and two agents make a team.
    if len(scene.dimensions) > 2:
        yield from (partial(edits.remove_dimension, scene, i) for i in reversed(range(len(scene.dimensions))))
    if len(scene.agents) > 2:
        yield from (partial(edits.remove_agent, scene, k) for k in reversed(range(len(scene.agents))))
    features = size(scene, "features")
    if features > 1:
        yield from (partial(edits.remove_feature, scene, j, analysis.outputs) for j in reversed(range(features)))
    for field in ("constraints", "relations", "goal", "aggregation/weights"):
        if scene.get(field) is not None:
            yield partial(scene.set, field, None)
    for field, entries in (("constraints", scene.constraints), ("relations", scene.relations)):
        if entries and len(entries) > 1:
            yield from (partial(scene.set, f"{field}/{index}", None) for index in range(len(entries)))
    if scene.aggregation.rule not in _PLAIN_RULES:
        yield from (partial(scene.set, "aggregation", {"rule": rule}) for rule in _PLAIN_RULES)
    yield from (partial(edits.remove_parameter, scene, name) for name in scene.parameters or ())
    for k, agent in enumerate(scene.agents):
        chosen = [option for option in ("reward", "budget") if getattr(agent, option) is not None]
        yield from (partial(scene.set, f"agents/{k}/{option}", None) for option in chosen)
        if agent.output is not None:
            yield from (partial(scene.set, f"agents/{k}/output", output) for output in _sure_answers(analysis))
    quantities = Quantities(scene)
    for path, quantity in quantities.by_path.items():
        yield from (partial(_with_number, quantities, path, value) for value in _rounder(quantity.value))


def _with_number(quantities: Quantities, path: str, value: Fraction) -> Scene:
    """A wall that changes is written afresh, so that no `0 a` or `2 a <= 2 b` is left in it."""
    scene = quantities.changed({path: value})
    if not path.startswith("constraints/"):
        return scene
    resolved = resolve(scene)
    wall = resolved.wall_entries.index(int(path.split("/")[1]))
    return edits.replace_wall(scene, wall, resolved.walls[wall])


def _sure_answers(analysis: SceneAnalysis) -> list[list[int]]:
    """Some worlds. A coherent agent can move to one whole, where changing one number would make it incoherent."""
    system = analysis.system
    return system.worlds()[:16].astype(int).tolist() if system and system.size <= 8 else []


def _rounder(value: Fraction) -> list[Fraction]:
    sign = -1 if value < 0 else 1
    near: list[Fraction | int] = [
        0,
        sign,
        floor(value),
        ceil(value),
        value - sign,
        *map(value.limit_denominator, (2, 4, 10)),
    ]
    rounder = {Fraction(option) for option in near if intricacy(Fraction(option)) < intricacy(value)}
    return sorted(rounder, key=lambda option: (intricacy(option), option))
