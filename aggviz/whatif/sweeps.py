"""Varying one or two numbers of a scene, and finding where its verdict changes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from heapq import heappop, heappush
from itertools import count, pairwise, product
from typing import TYPE_CHECKING

import numpy as np

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.errors import InputError, at
from aggviz.geometry.exact import Vector
from aggviz.notation.linear import read_number
from aggviz.scene.files import SceneSource, load_scene
from aggviz.scene.scene import Scene
from aggviz.text import counted, short_repr
from aggviz.whatif.conditions import MECHANISMS, condition
from aggviz.whatif.quantities import Quantities, Quantity
from aggviz.whatif.sweep_probes import landmarks, probe, true_bound
from aggviz.whatif.sweep_readings import INVALID, Reading, Stretch, read, runs_of, stretches_of

if TYPE_CHECKING:
    import pandas as pd

LINE_STEPS, MOST_LINE_STEPS = 121, 2001
MAP_STEPS, MOST_MAP_STEPS = 41, 101
MOST_REFINEMENTS = 2000

Value = float | str | Fraction
# A parameter's name or a path, alone or with the two ends of its range.
Varied = str | tuple[str, Value, Value]


@dataclass(frozen=True)
class Axis:
    quantity: Quantity
    values: Vector

    @property
    def width(self) -> Fraction:
        return self.values[-1] - self.values[0]


@dataclass(frozen=True)
class Sweep:
    """The readings in order of their values. `complete` is False if the sweep was stopped, or met its cap."""

    axes: tuple[Axis, ...] = field(repr=False)
    readings: tuple[Reading, ...] = field(repr=False)
    complete: bool
    # The condition that the verdicts follow. None for the rung.
    by: str | None
    quantities: Quantities = field(repr=False)

    @cached_property
    def stretches(self) -> tuple[Stretch, ...]:
        """The ranges of each verdict, in order. Empty for a map."""
        return stretches_of(self.readings) if len(self.axes) == 1 else ()

    def __repr__(self) -> str:
        paths = " and ".join(axis.quantity.path for axis in self.axes)
        verdicts = ", ".join(dict.fromkeys(reading.verdict for reading in self.readings))
        return short_repr("Sweep", f"{paths}, over {counted(len(self.readings), 'scene')}: {verdicts}")

    def scene_at(self, *values: Value) -> Scene:
        """The scene at one value of each varied number."""
        if len(values) != len(self.axes):
            raise InputError(f"Give one value for each varied number: {len(self.axes)} in all.")
        pairs = zip(self.axes, values, strict=True)
        return self.quantities.changed({axis.quantity.path: _exact(value) for axis, value in pairs})

    def to_frame(self) -> "pd.DataFrame":
        """A row per reading."""
        import pandas as pd

        paths = [axis.quantity.path for axis in self.axes]
        rows = [
            (
                *map(float, reading.values),
                reading.verdict,
                *(name in reading.mechanisms for name in MECHANISMS),
                reading.efficiency,
                reading.residual,
                reading.close_call,
                reading.problem,
            )
            for reading in self.readings
        ]
        columns = [*paths, "verdict", *MECHANISMS, "efficiency", "residual", "close_call", "problem"]
        return pd.DataFrame(rows, columns=columns).astype({"efficiency": float, "residual": float})


def sweep(
    scene: SceneSource, x: Varied, y: Varied | None = None, *, steps: int | None = None, by: str | None = None
) -> Sweep:
    """Vary one number of a scene, or two for a map, and find where the verdict changes.

    A line is read at even steps, and then bisected wherever two neighbours differ.

    Args:
        scene: A scene, in any form that `analyse` takes.
        x: A parameter's name or a path, alone or as `(name, low, high)`.
        y: A second such number, for a map.
        steps: The even steps along each range, ends included.
        by: A condition to follow. By default the verdict is the rung or, without features, whether it is coherent.

    Returns:
        The verdict at each value, and on a line the stretches that have one verdict.

    Raises:
        InputError: For a number that the scene lacks, an empty range, or a fault in the scene.
    """
    search = SweepSearch(load_scene(scene), (x,) if y is None else (x, y), steps, by)
    for _ in search.work:
        pass
    return search.result()


class SweepSearch:
    """A sweep under way. Each item of `work` reads one more scene, and is the share that is done."""

    def __init__(self, scene: Scene, varied: tuple[Varied, ...], steps: int | None, by: str | None) -> None:
        usual, most = (LINE_STEPS, MOST_LINE_STEPS) if len(varied) == 1 else (MAP_STEPS, MOST_MAP_STEPS)
        steps = usual if steps is None else steps
        if not isinstance(steps, int | np.integer) or not 2 <= steps <= most:
            raise InputError(f"The limit is {most:,} steps. Use a whole number from 2 to {most:,}.", "steps")
        self._quantities = Quantities(scene)
        self._axes = tuple(_axis(self._quantities, entry, int(steps)) for entry in varied)
        if len({axis.quantity for axis in self._axes}) < len(varied):
            raise InputError("Both directions vary the same number. Choose two different ones.")
        self._by = _judged_by(scene, by)
        self._readings: dict[Vector, Reading] = {}
        self._complete = False
        self.work = self._run()

    def result(self) -> Sweep:
        return Sweep(self._axes, self._in_order(), self._complete, self._by, self._quantities)

    def _in_order(self) -> tuple[Reading, ...]:
        return tuple(self._readings[values] for values in sorted(self._readings))

    def _run(self) -> Iterator[float]:
        is_line = len(self._axes) == 1
        grid = list(product(*(axis.values for axis in self._axes)))
        if is_line:
            grid += [(value,) for value in landmarks(self._axes[0].values)]
        for done, values in enumerate(grid, 1):
            self._keep(self._read(values))
            yield done / len(grid) * (0.5 if is_line else 1)
        if is_line:
            self._check_present_scene()
            yield from self._refine()
        else:
            self._complete = True

    def _check_present_scene(self) -> None:
        """It counts only where its neighbours would misjudge it, so that a sweep is the same from any of its scenes."""
        present = (self._axes[0].quantity.value,)
        for left, right in pairwise(self._in_order()):
            if left.values < present < right.values and left.verdict == right.verdict:
                reading = self._read(present)
                if reading.verdict != left.verdict:
                    self._keep(reading)

    def _refine(self) -> Iterator[float]:
        """Bisect wherever two neighbours differ. Changes of verdict come first, in case the cap is met."""
        gaps: list[tuple[bool, int, Fraction, Reading, Reading]] = []
        order = count()

        def note(left: Reading, right: Reading) -> None:
            differ = (left.verdict, left.shape, left.grounds) != (right.verdict, right.shape, right.grounds)
            value = probe(left.values[0], right.values[0], self._axes[0].width) if differ else None
            if value is not None:
                heappush(gaps, (left.verdict == right.verdict, next(order), value, left, right))

        for left, right in pairwise(self._in_order()):
            note(left, right)
        for done in range(MOST_REFINEMENTS):
            if not gaps:
                break
            *_, value, left, right = heappop(gaps)
            middle = self._read((value,))
            self._keep(middle)
            note(left, middle)
            note(middle, right)
            yield 0.5 + 0.5 * done / (done + 10 * len(gaps) + 1)
        self._drop_blurred_edges()
        self._complete = not gaps

    def _drop_blurred_edges(self) -> None:
        """End each stretch at its true bound. The readings past that owe their verdict to rounding."""
        axis = self._axes[0]
        for run in runs_of(self._in_order()):
            verdict, edges = run[0].verdict, [run[0].values[0], run[-1].values[0]]
            for side in (0, 1):
                bound = true_bound(verdict, edges[side], edges[1 - side], axis.width)
                if edges[side] in (bound, axis.values[0], axis.values[-1]):
                    continue
                reading = self._read((bound,))
                if reading.verdict == verdict:
                    self._keep(reading)
                    edges[side] = bound
            for reading in run:
                if not edges[0] <= reading.values[0] <= edges[1]:
                    del self._readings[reading.values]

    def _read(self, values: Vector) -> Reading:
        changes = {axis.quantity.path: value for axis, value in zip(self._axes, values, strict=True)}
        try:
            return read(SceneAnalysis(self._quantities.changed(changes)), values, self._by)
        except InputError as error:
            return Reading(values, INVALID, problem=error.cause)

    def _keep(self, reading: Reading) -> None:
        self._readings[reading.values] = reading


def _axis(quantities: Quantities, varied: Varied, steps: int) -> Axis:
    name, *ends = varied if isinstance(varied, tuple | list) and varied else (varied,)
    if len(ends) not in (0, 2) or not isinstance(name, str):
        raise InputError('Name the number to vary, alone or with its range, as in ("q", 0, 1.5).')
    quantity = quantities.find(name)
    with at(quantity.label):
        low, high = map(_exact, ends or (quantity.low, quantity.high))
        if low >= high:
            raise InputError("The range must run from a smaller number to a larger one. Change one end.")
    return Axis(quantity, tuple(low + (high - low) * step / (steps - 1) for step in range(steps)))


def _exact(value: Value) -> Fraction:
    try:
        return value if isinstance(value, Fraction) else read_number(str(value), {})
    except InputError:
        raise InputError(f"“{str(value)[:40]}” cannot be used. Type a finite number, such as 0.5.") from None


def _judged_by(scene: Scene, by: str | None) -> str | None:
    if by is None and scene.features is None:
        if scene.relations is None:
            raise InputError("This scene has no verdict to follow. Add features or relations.")
        return "coherent"
    if by is not None and (missing := condition(by).missing(scene)):
        raise InputError(f"The condition “{by}” asks about the scene’s {missing[0]}, and it has none.")
    return None if by is None else by.removeprefix("not ")
