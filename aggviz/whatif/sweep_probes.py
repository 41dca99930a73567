"""Where a sweep along a line looks, besides at its even steps."""

from collections.abc import Iterator
from fractions import Fraction

from aggviz.geometry.exact import Vector
from aggviz.geometry.tolerance import SWEEP_LENIENCE, SWEEP_NOISE, SWEEP_PRECISION
from aggviz.whatif.simple_numbers import rarity, simple_middle, simplest_between

# These are decided within a tolerance, so each holds a little way past its true bound.
_LENIENT = frozenset(
    {"coherent", "agents_coherent", "not dutch_book", "goal_reached", "repair_feasible", "repair_elicitable"}
)
# A bound is moved to a simple value if one so near would turn up by chance less often than this,
_COINCIDENCE = Fraction(1, 50)
# and if the move is under this share of the range. In a narrower range, the tolerance itself is what there is to see.
_UNSEEN_SHARE = Fraction(1, 100)


def landmarks(steps: Vector) -> Iterator[Fraction]:
    """0, and round numbers smaller than one step. Most changes lie among these, and a wide range strides over them."""
    low, high, stride = steps[0], steps[-1], steps[1] - steps[0]
    sizes = [Fraction(0)]
    power = Fraction(1, 10)
    while power < stride:
        sizes += [power, 2 * power, 5 * power] if power < 1000 else [power]
        power *= 10
    values = {sign * size for size in sizes if size < stride for sign in (1, -1)}
    return (value for value in sorted(values.difference(steps)) if low < value < high)


def probe(low: Fraction, high: Fraction, width: Fraction) -> Fraction | None:
    """Where to look next. The last look is at the simplest value left, which is where a change most often lies."""
    size = min(abs(low), abs(high))
    noise = min(SWEEP_NOISE * size, _UNSEEN_SHARE**2 * width)
    if high - low > max(SWEEP_PRECISION * min(Fraction(1), width, size or width), noise):
        return simple_middle(low, high)
    simplest = simplest_between(low, high)
    return simplest if low < simplest < high else None


def true_bound(verdict: str, edge: Fraction, other_edge: Fraction, width: Fraction) -> Fraction:
    """The value that a stretch's edge stands for. Probabilities that fit at 0.4 are also let pass at 0.4000000014."""
    reach = SWEEP_LENIENCE * max(Fraction(1), abs(edge)) if verdict in _LENIENT else SWEEP_NOISE * abs(edge)
    inner = max(edge - reach, min(edge + reach, other_edge))
    bound = simplest_between(min(edge, inner), max(edge, inner))
    move, is_one_point = abs(bound - edge), inner == other_edge
    return bound if move <= _UNSEEN_SHARE * width and (is_one_point or move * rarity(bound) <= _COINCIDENCE) else edge
