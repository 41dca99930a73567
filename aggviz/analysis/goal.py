"""How near the team comes to the scene's goal, and how near one agent could."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from heapq import heappop, heappush

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.elicitation.assessment import Assessment
from aggviz.elicitation.model import Model
from aggviz.geometry.cone import Cone
from aggviz.geometry.denoising import is_noisy, onto_near_walls
from aggviz.geometry.exact import Vector, combine, dot, unit
from aggviz.geometry.simplex import maximise

# About half a second. A program's effort grows with its size, and with the length of its numbers.
_MOST_EFFORT = 1_500_000


@dataclass(frozen=True)
class GoalDistances:
    """L1 distances from the goal: the team's, and the least for one agent at any budget."""

    team: Fraction
    single: Fraction
    # False if the search met its cap. One agent then comes no nearer than `single`, and may stay further.
    exact: bool


def settled_goal(analysis: SceneAnalysis) -> Vector | None:
    """The goal, put back on any wall that it misses only by a computer's rounding, as a pinned output would be."""
    goal, model = analysis.resolved.goal, analysis.model
    return onto_near_walls(goal, model.cone.walls) if goal and model and is_noisy(goal) else goal


def goal_distances(analysis: SceneAnalysis) -> GoalDistances | None:
    """The L1 distance of the team's output from the goal t, beside `min ‖x − t‖₁` over elicitable x.

    Args:
        analysis: A scene's analysis.

    Returns:
        Both distances, and whether the second is exact. None without a goal, or without features.
    """
    goal = settled_goal(analysis)
    if goal is None or analysis.model is None:
        return None
    return GoalDistances(l1_distance(analysis.team_output, goal), *_least_distance(analysis.model, goal))


@lru_cache(maxsize=32)
def _least_distance(model: Model, goal: Vector) -> tuple[Fraction, bool]:
    """Branch and bound over the cone's faces, nearest first. Listing the elicitable faces would take far longer.

    If a face's nearest point is beaten by a cheaper one, the step between them would improve any output that is free
    to take it. So every elicitable output touches a wall that blocks that step, and each such wall is a branch.
    """
    walls = model.cone.walls_and_floors
    bits = max(abs(entry).bit_length() for wall in walls for entry in wall)
    programs_left = _MOST_EFFORT // (len(walls) * len(goal) * (64 + bits))
    # Each holds a bound, the walls touched, the walls left to other branches, and its nearest point once known.
    branches: list[tuple[Fraction, tuple[int, ...], tuple[int, ...], Vector]] = [(Fraction(0), (), (), ())]
    while True:
        bound, touched, covered, nearest = heappop(branches)
        if not nearest:
            if programs_left == 0:
                return bound, False
            programs_left -= 1
            nearest = _nearest_touching(model.cone, touched, goal)
            heappush(branches, (l1_distance(nearest, goal), touched, covered, nearest))
        elif cheaper := Assessment(model, nearest).cheaper:
            step = combine([1, -1], [cheaper, nearest])
            blocking = [index for index, wall in enumerate(walls) if dot(wall, step) > 0 and index not in covered]
            for count, wall in enumerate(blocking):
                heappush(branches, (bound, (*touched, wall), (*covered, *blocking[:count]), ()))
        else:
            return bound, True


def _nearest_touching(cone: Cone, touched: tuple[int, ...], goal: Vector) -> Vector:
    """`|y − t| = y + t − 2 min(y, t)`, so the variables are y, then those minima."""
    size = cone.size
    zeros, axes = [0] * size, [list(unit(size, i)) for i in range(size)]
    rows = [[*wall, *zeros] for wall in cone.walls] + [
        [-entry for entry in cone.walls_and_floors[w]] + zeros for w in touched
    ]
    rows += [[-entry for entry in axis] + axis for axis in axes]
    optimum = maximise([-1] * size + [2] * size, rows + [zeros + axis for axis in axes], [*[0] * len(rows), *goal])
    assert optimum is not None, "the empty output is always allowed"
    return optimum.point[:size]


def l1_distance(output: Vector, goal: Vector) -> Fraction:
    return sum((abs(amount - wanted) for amount, wanted in zip(output, goal, strict=True)), Fraction(0))
