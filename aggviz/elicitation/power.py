"""Whether some feature map makes given outputs an expanding aggregation.

One does exactly when the agents are feasible, and the aggregate is infeasible or some direction d with Σd = 0 is open
at the aggregate and blocked at every agent.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from aggviz.elicitation.assessment import Assessment
from aggviz.geometry.exact import Ray, Vector, dot, ray, with_largest_one
from aggviz.geometry.simplex import maximise
from aggviz.text import short_repr, short_tuple


@dataclass(frozen=True)
class Power:
    """Whether some features would make the outputs an expanding aggregation.

    If so, `features` are such features. Unless the aggregate is infeasible, `direction` is a trade between dimensions
    that is open to the team and to no agent.
    """

    possible: bool
    features: tuple[Vector, ...] | None = None
    direction: Vector | None = None
    # For each agent, the index in `walls_and_floors` of what stops it moving in that direction.
    blocking: tuple[int, ...] = ()

    def __repr__(self) -> str:
        if not self.possible:
            return short_repr("Power", "not possible")
        if self.direction is None:
            return short_repr("Power", "possible, since the aggregate is not feasible")
        return short_repr("Power", f"possible, in the direction {short_tuple(self.direction)}")


def find_power(agents: Sequence[Assessment], aggregate: Assessment) -> Power:
    """Decide the question of Theorems 4.3 and 4.4 of Ananthakrishnan and Jagadeesan (arXiv:2602.21556).

    The form here is our own: look for d with `Σd = 0`, `u · d ≤ 0` for every wall or floor u that the aggregate
    touches, and `u_k · d > 0` for some u_k that agent k touches. The rows `1 + u_k / (2 max|u_k|)` are then features
    that make the outputs expand.

    Args:
        agents: The agents' outputs.
        aggregate: The team's output, under the same model.

    Returns:
        The answer, with its witness if it is yes.
    """
    cone = aggregate.model.cone
    if not all(agent.feasible for agent in agents):
        return Power(False)
    if not aggregate.feasible:
        return Power(True, ((Fraction(1),) * cone.size,))
    choices = [agent.touching - aggregate.touching for agent in agents]
    direction = _search(cone.walls_and_floors, frozenset(choices), aggregate.touching)
    if direction is None:
        return Power(False)
    blocking = tuple(
        min(wall for wall in walls if dot(cone.walls_and_floors[wall], direction) > 0) for walls in choices
    )
    features = tuple(
        tuple(1 + entry / 2 for entry in with_largest_one(cone.walls_and_floors[w])) for w in dict.fromkeys(blocking)
    )
    return Power(True, features, with_largest_one(direction), blocking)


@lru_cache(maxsize=256)
def _search(walls: tuple[Ray, ...], choices: frozenset[frozenset[int]], respected: frozenset[int]) -> Ray | None:
    """A direction that crosses a wall from each choice, and none of the respected walls."""

    def extend(direction: Ray, crossed: frozenset[int], respected: frozenset[int]) -> Ray | None:
        unblocked = [c - respected for c in choices if all(dot(walls[wall], direction) <= 0 for wall in c)]
        if not unblocked:
            return direction
        # The agent with the fewest walls left keeps the tree narrow.
        for wall in min(map(sorted, unblocked), key=lambda choice: (len(choice), choice)):
            tried = _direction([walls[w] for w in sorted(crossed | {wall})], [walls[w] for w in sorted(respected)])
            if tried is not None:
                found = extend(tried, crossed | {wall}, respected)
                if found is not None:
                    return found
            # No solution crosses this wall, so later branches need not look beyond it.
            respected |= {wall}
        return None

    return extend((0,) * len(walls[0]), frozenset(), respected)


def _direction(crossed: list[Ray], respected: list[Ray]) -> Ray | None:
    """A d with Σd = 0, `u · d > 0` for the crossed walls and `u · d ≤ 0` for the respected ones.

    By Motzkin's theorem there is none exactly when a mix of the crossed walls is a mix of the respected ones, up to a
    constant. That program has a row per dimension, not per wall, and when it fails its multipliers are d.
    """
    size = len(crossed[0])
    columns = [[entry - wall[-1] for entry in wall[:-1]] for wall in crossed]
    columns += [[wall[-1] - entry for entry in wall[:-1]] for wall in respected]
    gains = [1] * len(crossed) + [0] * len(respected)
    # Entries that are all at most 0, and whose sum is at least 0, are all 0.
    rows = [[column[i] for column in columns] for i in range(size - 1)] + [[-sum(column) for column in columns]]
    optimum = maximise(gains, [*rows, gains], [0] * size + [1])
    assert optimum is not None, "the empty mix is always allowed"
    if optimum.value:
        return None
    leading = [multiplier - optimum.multipliers[size - 1] for multiplier in optimum.multipliers[: size - 1]]
    return ray([*leading, -sum(leading)])
