"""From a pointer's rough position to numbers worth reading."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor

from aggviz.canvas.boards.frames import round_step
from aggviz.geometry.exact import Numbers, Vector, at_budget, dot, floats, ray, unit, with_largest_one

# In pixels. Arrow keys move further than this, so that they always get away.
REACH = 6.0
# The same on the budget triangle, as a share of the budget.
_REACH_IN_SHARES = 0.035
# Landing on walls may move a point this many times the reach.
_FURTHEST_LANDING = 2.5
# The grid of shares has this many steps, with snapping and without.
_SNAPPED_STEPS, _FREE_STEPS = 24, 1000
# Without snapping, amounts are still rounded, to about this many pixels.
_FREE_PIXELS = 0.4


def simplest_near(value: float, within: float) -> Fraction:
    """The non-negative fraction of smallest denominator that is no further away."""
    value, denominator = max(0, value), 1
    while True:
        numerator = floor(value * denominator + 0.5)
        if abs(numerator / denominator - value) <= within:
            return Fraction(numerator, denominator)
        denominator += 1


def snap_share(value: float, pixels: float, snap: bool) -> Fraction:
    """A position between 0 and 1 along something that is `pixels` long."""
    value = min(1, max(0, value))
    return simplest_near(value, REACH / pixels) if snap else Fraction(round(value * _FREE_STEPS), _FREE_STEPS)


def snap_amount(value: float, per_pixel: float, snap: bool) -> Fraction:
    step = round_step(per_pixel * (REACH if snap else _FREE_PIXELS))
    return step * max(0, round(value / step))


def snap_shares(shares: Sequence[float], walls: Sequence[Numbers], snap: bool) -> Vector:
    """A point of the budget triangle: on a wall or a meeting of walls if one is near, else on a grid."""
    inside = [max(0.0, share) / sum(max(0.0, s) for s in shares) for share in shares]
    steps = _SNAPPED_STEPS if snap else _FREE_STEPS
    counts = [round(share * steps) for share in inside]
    # Rounded apart, the counts can miss their total by one, which would give twenty-thirds.
    spare = steps - sum(counts)
    worst_rounded = max(range(len(counts)), key=lambda i: spare * (inside[i] * steps - counts[i]))
    counts[worst_rounded] += spare
    grid = at_budget(counts)
    return at_budget(onto_walls(inside, grid, walls, _REACH_IN_SHARES)) if snap else grid


def onto_walls(exact: Sequence[float], grid: Vector, walls: Sequence[Numbers], within: float) -> Vector:
    """The grid point, moved onto the walls that lie within reach of the `exact` position, at the same cost."""
    size = len(grid)
    floors = [unit(size, i, -1) for i in range(size)]
    near = []
    for wall in [*walls, *floors]:
        scaled = floats(with_largest_one(wall))
        if max(scaled) > min(scaled):
            distance = abs(sum(u * x for u, x in zip(scaled, exact, strict=True))) / (max(scaled) - min(scaled))
            if distance <= within:
                near.append((distance, ray(wall)))
    if not near:
        return grid
    nearest, *others = (wall for _, wall in sorted(near))
    candidates = [cross(nearest, other) for other in others] if size == 3 else []
    candidates.append(_slide_onto(grid, nearest))
    for candidate in candidates:
        point = at_budget(candidate, sum(grid))
        moved = max(abs(float(new) - old) for new, old in zip(point, exact, strict=True))
        if sum(candidate) and min(point) >= 0 and moved <= _FURTHEST_LANDING * within:
            return point
    return grid


def cross(a: Numbers, b: Numbers) -> Vector:
    """The wall through two points, or the point on two walls."""
    return tuple(Fraction(a[i] * b[j] - a[j] * b[i]) for i, j in ((1, 2), (2, 0), (0, 1)))


def _slide_onto(point: Vector, wall: Numbers) -> Vector:
    """Trade between the two dimensions that the wall tells apart most, which leaves the rest as they are."""
    high, low = wall.index(max(wall)), wall.index(min(wall))
    trade = Fraction(dot(wall, point)) / (wall[high] - wall[low])
    slid = list(point)
    slid[high] -= trade
    slid[low] += trade
    return tuple(slid)
