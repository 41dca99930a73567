"""A claim: for scenes of these sizes, if these conditions hold, then so does this one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.errors import InputError
from aggviz.scene.scene import Scene
from aggviz.whatif.conditions import Condition, Need, condition

# A condition's name, or any function of an analysis.
# A function takes the type of analysis that its search makes.
Test = str | Callable[[Any], object]
ScenePart = Literal["dimensions", "constraints", "features", "agents", "relations"]
# The fewest and the most of each part that a claim may ask for, and that a search uses where the claim does not say.
ALLOWED_SIZES: dict[ScenePart, tuple[int, int]] = {
    "dimensions": (2, 6),
    "constraints": (0, 8),
    "features": (0, 6),
    "agents": (1, 8),
    "relations": (0, 4),
}
USUAL_SIZES: dict[ScenePart, tuple[int, int]] = {
    "dimensions": (2, 4),
    "constraints": (0, 3),
    "features": (1, 3),
    "agents": (2, 3),
    "relations": (1, 2),
}


@dataclass(frozen=True)
class Claim:
    given: tuple[Test, ...]
    then: Test
    sizes: dict[ScenePart, tuple[int, int]] = field(default_factory=dict)

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        """Those that are given, then the conclusion."""
        return tuple(map(_as_condition, (*self.given, self.then)))

    @cached_property
    def needs(self) -> frozenset[Need]:
        return frozenset(need for part in self.conditions for need in part.needs)

    @property
    def sentence(self) -> str:
        *given, then = (part.label for part in self.conditions)
        sizes = [_size_text(part, *ends) for part, ends in self.sizes.items()]
        scope = f"With {' and '.join(sizes)}" if sizes else "In every scene"
        return f"{scope}, if {', and '.join(given)}, then {then}." if given else f"{scope}, {then}."

    def misfit(self, scene: Scene) -> ScenePart | None:
        """A part of the scene whose size the claim is not about."""
        return next((part for part, (low, high) in self.sizes.items() if not low <= size(scene, part) <= high), None)

    def judge(self, analysis: SceneAnalysis) -> bool | None:
        """Whether the conclusion holds. None if the scene does not meet the conditions, or is too close to call."""
        *given, then = self.conditions
        if self.misfit(analysis.scene) or then.missing(analysis.scene):
            return None
        if not all(part.holds(analysis) for part in given) or analysis.close_call:
            return None
        return then.predicate(analysis)


def size(scene: Scene, part: ScenePart) -> int:
    return len(getattr(scene, part) or ())


def _size_text(part: ScenePart, low: int, high: int) -> str:
    if low < high:
        return f"{low} to {high} {part}"
    return f"{low or 'no'} {part.removesuffix('s') if low == 1 else part}"


def _as_condition(test: Test) -> Condition:
    if isinstance(test, str):
        return condition(test)
    if not callable(test):
        raise InputError("A claim is made of conditions’ names and of functions that take an analysis.")
    name = getattr(test, "__name__", "")
    subject = f"“{name}”" if name.isidentifier() else "the given function"
    return Condition(f"{subject} holds", f"{subject} fails", lambda analysis: bool(test(analysis)))


_PROMPTABLE = "not agent_not_elicitable"
READY_CLAIMS = {
    "A mechanism is enough for expansion": Claim((_PROMPTABLE, "necessary_condition"), "expanding"),
    "Expansion needs a mechanism for every agent": Claim(("expanding",), "necessary_condition"),
    "Power is enough for expansion": Claim((_PROMPTABLE, "power"), "expanding"),
    "Addition never expands feasibility": Claim(("rule_addition",), "not feasibility_expansion"),
    "Intersection never expands support": Claim(("rule_intersection",), "not support_expansion"),
    "Without constraints, intersection has no power": Claim(
        ("rule_intersection",), "not power", {"constraints": (0, 0)}
    ),
    "Intersection never expands in 2D": Claim(("rule_intersection",), "not expanding", {"dimensions": (2, 2)}),
    "Intersection never expands in 3D": Claim(("rule_intersection",), "not expanding", {"dimensions": (3, 3)}),
    "With one feature, addition never expands": Claim(("rule_addition",), "not expanding", {"features": (1, 1)}),
    "A vote of three never expands": Claim(("rule_median",), "not expanding", {"agents": (3, 3)}),
    "Routing among coherent agents is coherent": Claim(("rule_owner", "agents_coherent"), "coherent"),
    "An average of coherent agents is coherent": Claim(("rule_addition", "averaged", "agents_coherent"), "coherent"),
    "A vote of three coherent agents is coherent": Claim(
        ("rule_median", "agents_coherent"), "coherent", {"agents": (3, 3)}
    ),
    "Incoherence always allows a Dutch book": Claim(("not coherent",), "dutch_book"),
    "The repair always undoes the gain": Claim(("expanding", "not coherent"), "repair_elicitable"),
}
