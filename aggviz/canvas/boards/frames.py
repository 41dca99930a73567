"""How amounts map to places on each board, and back."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import permutations, product
from math import cos, dist, floor, lcm, log10, radians, sin

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.drawing.plane import Spot
from aggviz.drawing.sheet import HEIGHT, WIDTH
from aggviz.geometry.exact import Vector, floats
from aggviz.scene.resolve import Prompt

Amounts = Sequence[Fraction | float]
_SPACE_RADIUS = 216
SPACE_CENTRE = Spot(WIDTH / 2, HEIGHT / 2 + 18)
# How far the 3D board's axes run past what it holds.
AXIS_LENGTH = 1.16
# Features share a scale when one is at most this many times the other, so that right angles look right.
_COMPARABLE = 4
# Scales outlast a gesture while what is needed stays between these multiples of them.
_LEAST_FILL, _MOST_FILL = 0.35, 1.13


def shares_of(output: Amounts) -> list[float]:
    """Each amount over their sum. Whole numbers are quicker than fractions, and as safe from underflow."""
    ratios = [amount.as_integer_ratio() for amount in output]
    common = lcm(*(denominator for _, denominator in ratios))
    parts = [numerator * (common // denominator) for numerator, denominator in ratios]
    return [part / sum(parts) for part in parts]


def _axis_tips(length: float) -> list[list[float]]:
    return [[length, 0.0, 0.0], [0.0, length, 0.0], [0.0, 0.0, length]]


@dataclass(frozen=True)
class Triangle:
    """The outputs of one budget, between three corners. The budget plane of the 3D board is one too."""

    corners: tuple[Spot, Spot, Spot]

    def spot(self, output: Amounts) -> Spot:
        first, second, third = self.corners
        a, b, c = shares_of(output)
        x, y = a * first.x + b * second.x + c * third.x, a * first.y + b * second.y + c * third.y
        if not (first.world and second.world and third.world):
            return Spot(x, y)
        u, v, w = (a * p + b * q + c * r for p, q, r in zip(first.world, second.world, third.world, strict=True))
        return Spot(x, y, (u, v, w))

    def shares(self, spot: Spot) -> list[float]:
        a, b, c = (spot.to(corner) for corner in self.corners)
        return [part / self.twice_area for part in (b.cross(c), c.cross(a), a.cross(b))]

    @property
    def twice_area(self) -> float:
        a, b, c = self.corners
        return a.to(b).cross(a.to(c))


BUDGET_TRIANGLE = Triangle((Spot(54, 352), Spot(386, 352), Spot(220, 64.5)))


@dataclass(frozen=True)
class Quadrant:
    """Two axes from an origin at the lower left, which reach `extents`."""

    extents: tuple[float, float]
    origin: Spot = Spot(62, 366)
    length: float = 320

    def spot(self, amounts: Amounts) -> Spot:
        across, up = (
            min(float(a) / extent, 1e3) * self.length for a, extent in zip(amounts, self.extents, strict=True)
        )
        return Spot(self.origin.x + across, self.origin.y - up)

    def amounts(self, spot: Spot) -> list[float]:
        """The nearest amounts that are on the board."""
        shares = ((spot.x - self.origin.x) / self.length, (self.origin.y - spot.y) / self.length)
        return [extent * min(max(share, 0), 1) for share, extent in zip(shares, self.extents, strict=True)]

    def rim(self, direction: Amounts) -> Spot:
        """Where a ray from the origin leaves the board."""
        longest = max(direction)
        shares = [float(amount / longest) for amount in direction]
        reach = max(share / extent for share, extent in zip(shares, self.extents, strict=True))
        return self.spot([share / reach for share in shares])


@dataclass(frozen=True)
class Space:
    """An orthographic camera that turns about the point (pivot, pivot, pivot). web/camera.js turns it the same way."""

    pivot: float
    radius: float
    camera: tuple[float, float]
    zoom: float

    @cached_property
    def basis(self) -> tuple[list[float], list[float], list[float]]:
        """The directions of right, of up, and towards the eye."""
        turn, tilt = map(radians, self.camera)
        return (
            [-sin(turn), cos(turn), 0.0],
            [-sin(tilt) * cos(turn), -sin(tilt) * sin(turn), cos(tilt)],
            [cos(tilt) * cos(turn), cos(tilt) * sin(turn), sin(tilt)],
        )

    @property
    def per_pixel(self) -> float:
        return self.radius / _SPACE_RADIUS / self.zoom

    def spot(self, output: Amounts) -> Spot:
        pivot, per_pixel = self.pivot, self.per_pixel
        a, b, c = [min((float(amount) - pivot) / per_pixel, 1e5) for amount in output]
        right, up, _ = self.basis
        x, y = right[0] * a + right[1] * b, up[0] * a + up[1] * b + up[2] * c
        return Spot(SPACE_CENTRE.x + x, SPACE_CENTRE.y - y, (a / self.zoom, b / self.zoom, c / self.zoom))

    def slid(self, output: Amounts, to: Spot) -> list[float]:
        """The output moved parallel to the screen, until it is seen at `to`."""
        step = self.spot(output).to(to)
        right, up, _ = self.basis
        return [
            float(x) + (step.x * r - step.y * u) * self.per_pixel for x, r, u in zip(output, right, up, strict=True)
        ]

    def triangle(self, budget: float) -> Triangle:
        a, b, c = map(self.spot, _axis_tips(budget))
        return Triangle((a, b, c))


@dataclass(frozen=True)
class Scales:
    """How much the boards must hold. It stands still during a gesture, so nothing moves under the pointer."""

    budget: float
    extent: float
    # The side of the cube that the 3D board shows.
    side: float
    pivot: float
    radius: float
    features: tuple[float, ...]

    @classmethod
    def fit(cls, analysis: SceneAnalysis) -> "Scales":
        resolved = analysis.resolved
        points = [floats(x) for x in (*analysis.outputs, analysis.team_output, resolved.goal) if x]
        budgets = [float(agent.budget) for agent in resolved.agents if isinstance(agent, Prompt)]
        budget = max([*budgets, *map(sum, points)]) or 1.0
        if analysis.system and len(points[0]) <= 3:
            # A curved set may bulge past the corners that it holds.
            cube = map(list, product((0.0, 1.0), repeat=len(points[0])))
            points += cube if analysis.system.curved else analysis.system.worlds().tolist()
        if analysis.model is None:
            budget = max(1.0, *map(max, points))
        least_extent = 1.0 if analysis.system else 0.0
        extent = 1.15 * max([*budgets, *map(max, points), least_extent]) or 1.0
        side, pivot, radius = budget, 0.0, 0.0
        if len(points[0]) == 3:
            # Probabilities lie in the unit cube, which a larger budget would dwarf.
            if analysis.model and analysis.system:
                points += [point for wall in resolved.walls for point in _wall_ends(wall, budget)]
                side = max(map(max, [*points, [1.0]]))
            pivot, radius = _fit_space(points, side)
        largest = [float(max(feature)) for feature in resolved.features or ()]
        shared = [max(other for other in largest if other <= _COMPARABLE * own) for own in largest]
        return cls(budget, extent, side, pivot, radius, tuple(1.25 * value for value in shared))

    def after_gesture(self, needed: "Scales") -> "Scales":
        """These scales again, unless something has been dragged to the edge or has become tiny."""

        def suits(present: float, wanted: float) -> bool:
            return _LEAST_FILL * present <= wanted <= _MOST_FILL * present

        features = self.features if all(map(suits, self.features, needed.features)) else needed.features
        still_fits = suits(self.radius, needed.radius) if self.radius else suits(self.extent, needed.extent)
        kept = self if still_fits else needed
        return Scales(kept.budget, kept.extent, kept.side, kept.pivot, kept.radius, features)


def _wall_ends(wall: Vector, budget: float) -> list[list[float]]:
    """Where a wall cuts the rim of the budget triangle, which is where its handles are."""
    ends = [[-wall[j] if k == i else wall[i] if k == j else 0 for k in range(3)] for i, j in permutations(range(3), 2)]
    return [[budget * share for share in shares_of(end)] for end in ends if any(end) and min(end) >= 0]


def _fit_space(points: Sequence[Sequence[float]], side: float) -> tuple[float, float]:
    """The 3D board's pivot and radius. Everything must fit, and zooming in should lead to the outputs."""

    def furthest(among: Sequence[Sequence[float]], pivot: float) -> float:
        return max(dist(point, [pivot] * 3) for point in among)

    outputs = [*points, [0.0, 0.0, 0.0]]
    everything = [*outputs, *_axis_tips(AXIS_LENGTH * side)]
    pivots = [max(map(max, everything)) * step / 20 for step in range(4, 12)]
    pivot = min(pivots, key=lambda p: furthest(everything, p) + 0.2 * furthest(outputs, p))
    return pivot, furthest(everything, pivot)


def round_step(at_least: float) -> Fraction:
    """The smallest of 1, 2, 5, 10, 20, … times a power of ten that is no smaller."""
    power = Fraction(10) ** floor(log10(at_least))
    return next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor >= at_least)
