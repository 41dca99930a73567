"""The route from a quote to its repair by cyclic projection, with and without Boyle and Dykstra's corrections."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Literal

import numpy as np

from aggviz.coherence.polytope import Polytope, Projector
from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import ARRIVED, DUST, STALLED_SHARE

MAX_STEPS = 300
_MAX_EFFORT = 200_000


@dataclass(frozen=True)
class PathStep:
    """The set behind one move. `index` is the owner of a component, or the position of a relation."""

    kind: Literal["cube", "component", "relation", "implied", "jump"]
    index: int | None = None


@dataclass(frozen=True, eq=False)
class RepairPath:
    """`steps[i]` leads from `points[i]` to `points[i + 1]`. Unless `converged`, the cycle was cut short."""

    points: Floats
    steps: tuple[PathStep, ...]
    converged: bool


def dykstra_path(quote: Floats, repaired: Floats, sets: Sequence[tuple[PathStep, Polytope]]) -> RepairPath:
    """Boyle and Dykstra's method (1986): each set remembers what it last took off, and adds that back first.

    For set i with correction c_i, at first 0: `y = x + c_i;  x = project_i(y);  c_i = y − x`.

    Args:
        quote: Where the path starts.
        repaired: The exact repair, against which convergence is judged.
        sets: The sets to visit in turn, each with the step that names it.

    Returns:
        Every move. It always ends at `repaired`, by a marked jump if the cycle is too slow.
    """
    points, steps, settled = _cycle(quote, sets, repaired)
    if settled and _apart(points[-1], repaired) > ARRIVED:
        # The sets meet in more than the polytope. This bound holds in every world, and cuts the surplus off.
        normal = (quote - repaired) / np.linalg.norm(quote - repaired)
        points, steps, _ = _cycle(quote, sets, repaired, lambda y: y - max(normal @ (y - repaired), 0.0) * normal)
    if _apart(points[-1], repaired) > ARRIVED:
        return RepairPath(np.array([*points, repaired]), (*steps, PathStep("jump")), converged=False)
    if steps:
        points[-1] = repaired
    return RepairPath(np.array(points), tuple(steps), converged=True)


def alternation_path(quote: Floats, sets: Sequence[tuple[PathStep, Polytope]]) -> RepairPath:
    """The cycle of `dykstra_path` without corrections: `x = project_i(x)`.

    Args:
        quote: Where the path starts.
        sets: The sets to visit in turn, each with the step that names it.

    Returns:
        Every move. If `converged`, it ends in every set, but not always at the nearest such point.
    """
    points, steps, settled = _cycle(quote, sets, None)
    return RepairPath(np.array(points), tuple(steps), settled)


def _cycle(
    quote: Floats,
    sets: Sequence[tuple[PathStep, Polytope]],
    goal: Floats | None,
    implied: Callable[[Floats], Floats] | None = None,
) -> tuple[list[Floats], list[PathStep], bool]:
    """The points, the steps, and whether the cycle came to rest. Corrections are kept only if there is a goal."""
    points, steps = [quote], list[PathStep]()
    if goal is not None and _apart(quote, goal) <= DUST:
        return points, steps, True
    projectors = [Projector(polytope) for _, polytope in sets]
    moves: list[tuple[PathStep, Callable[[Floats], Floats]]] = [
        (step, project) for (step, _), project in zip(sets, projectors, strict=True)
    ]
    if implied:
        moves.append((PathStep("implied"), implied))
    corrections = np.zeros((len(moves), len(quote)))
    point = quote
    while sum(projector.effort for projector in projectors) < _MAX_EFFORT:
        longest = 0.0
        for (step, project), correction in zip(moves, corrections, strict=True):
            shifted = point + correction
            point = project(shifted)
            if goal is not None:
                correction[:] = shifted - point
            length = _apart(point, points[-1])
            if length > DUST:
                if len(steps) == MAX_STEPS:
                    return points, steps, False
                points.append(point)
                steps.append(step)
                longest = max(longest, length)
        # The point may return to one spot for many cycles while the corrections change,
        # so rest is judged by the longest move within a cycle, against the distance left.
        if goal is None:
            rested = longest <= ARRIVED
        else:
            left = _apart(point, goal)
            rested = left <= ARRIVED or longest <= STALLED_SHARE * left
        if rested:
            return points, steps, True
    return points, steps, False


def _apart(first: Floats, second: Floats) -> float:
    offset = first - second
    return sqrt(offset @ offset)
