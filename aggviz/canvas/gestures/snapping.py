"""From a pointer's rough position to numbers worth reading."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor

from aggviz.canvas.boards.frames import round_step
from aggviz.geometry.exact import Numbers, Vector, at_budget, dot, floats, ray, with_largest_one

# In pixels. Arrow keys move further than this, so that they always get away.
REACH = 6.0


def simplest_near(value: float, within: float) -> Fraction:
    """The non-negative fraction of smallest denominator that is no further away."""
    denominator = 1
    while abs((numerator := max(0, floor(value * denominator + 0.5))) / denominator - max(0, value)) > within:
        denominator += 1
    return Fraction(numerator, denominator)


def snap_share(value: float, pixels: float, snap: bool) -> Fraction:
    """A position between 0 and 1 along something that is `pixels` long."""
    value = min(1, max(0, value))
    return simplest_near(value, REACH / pixels) if snap else Fraction(round(value * 1000), 1000)


def snap_amount(value: float, per_pixel: float, snap: bool) -> Fraction:
    step = round_step(per_pixel * (REACH if snap else 0.4))
    return step * max(0, round(value / step))


def snap_shares(shares: Sequence[float], rows: Sequence[Numbers], snap: bool) -> Vector:
    """A point of the budget triangle: on a wall or a meeting of walls if one is near, else on a grid."""
    inside = [max(0.0, share) / sum(max(0.0, s) for s in shares) for share in shares]
    steps = 24 if snap else 1000
    counts = [round(share * steps) for share in inside]
    # Rounded apart, the counts can miss their total by one, which would give twenty-thirds.
    spare = steps - sum(counts)
    counts[max(range(len(counts)), key=lambda i: spare * (inside[i] * steps - counts[i]))] += spare
    grid = at_budget(counts)
    return at_budget(onto_walls(inside, grid, rows, 0.035)) if snap else grid


def onto_walls(exact: Sequence[float], grid: Vector, rows: Sequence[Numbers], within: float) -> Vector:
    """The grid point, moved onto the walls that lie within reach of the `exact` position, at the same cost."""
    size = len(grid)
    floors = [tuple(-int(i == j) for j in range(size)) for i in range(size)]
    near = sorted(
        (abs(sum(u * x for u, x in zip(unit, exact, strict=True))) / (max(unit) - min(unit)), ray(row))
        for row in [*rows, *floors]
        if max(unit := floats(with_largest_one(row))) > min(unit)
    )
    walls = [wall for distance, wall in near if distance <= within]
    candidates = [cross(walls[0], other) for other in walls[1:]] if size == 3 else []
    candidates += [_slide_onto(grid, wall) for wall in walls[:1]]
    for candidate in candidates:
        point = at_budget(candidate, sum(grid))
        moved = max(abs(float(new) - old) for new, old in zip(point, exact, strict=True))
        if sum(candidate) and min(point) >= 0 and moved <= 2.5 * within:
            return point
    return grid


def cross(a: Numbers, b: Numbers) -> Vector:
    """The wall through two points, or the point on two walls."""
    return tuple(Fraction(a[i] * b[j] - a[j] * b[i]) for i, j in ((1, 2), (2, 0), (0, 1)))


def _slide_onto(point: Vector, wall: Numbers) -> Vector:
    """Trade between the two dimensions that the wall tells apart most, which leaves the rest as they are."""
    high, low = wall.index(max(wall)), wall.index(min(wall))
    trade = Fraction(dot(wall, point)) / (wall[high] - wall[low])
    return tuple(x - trade * (i == high) + trade * (i == low) for i, x in enumerate(point))
