"""Small linear programs, solved exactly by the simplex method with integer pivoting (Edmonds, 1967)."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from aggviz.errors import SolverError
from aggviz.geometry.exact import Numbers, Vector, whole


@dataclass(frozen=True)
class Optimum:
    """The maximum, a point that attains it, and the dual solution, with a multiplier for each row."""

    value: Fraction
    point: Vector
    multipliers: Vector


def maximise(objective: Numbers, rows: Sequence[Numbers], bounds: Numbers) -> Optimum | None:
    """Maximise `objective · x` over `x ≥ 0` with `rows · x ≤ bounds`, exactly, by the two-phase simplex method.

    Args:
        objective: The gain for each variable.
        rows: The coefficients of each inequality.
        bounds: The right-hand side of each, of either sign.

    Returns:
        The optimum, where `value = objective · point = bounds · multipliers`. None if no x obeys the rows.

    Raises:
        SolverError: If the maximum is not finite.
    """
    size = len(objective)
    gains, gain_scale = whole(objective)
    scaled = [whole([*row, bound]) for row, bound in zip(rows, bounds, strict=True)]
    table = _Tableau([list(row) for row, _ in scaled], [-gain for gain in gains])
    if not table.make_feasible():
        return None
    table.climb()
    point = [Fraction(0)] * size
    for variable, row in zip(table.basic, table.rows, strict=False):
        if 0 <= variable < size:
            point[variable] = Fraction(row[-1], table.divisor)
    multipliers = [Fraction(0)] * len(rows)
    costs = table.rows[-1]
    for variable, cost in zip(table.free, costs, strict=False):
        if variable >= size:
            multipliers[variable - size] = Fraction(cost * scaled[variable - size][1], table.divisor * gain_scale)
    return Optimum(Fraction(costs[-1], table.divisor * gain_scale), tuple(point), tuple(multipliers))


class _Tableau:
    """A row per basic variable, then the costs; a column per free variable, then the values. All over `divisor`."""

    _HELPER = -1

    def __init__(self, rows: list[list[int]], costs: list[int]) -> None:
        self.free = list(range(len(costs)))
        self.basic = list(range(len(costs), len(costs) + len(rows)))
        self.rows = [*rows, [*costs, 0]]
        self.divisor = 1

    def make_feasible(self) -> bool:
        """Phase one: loosen every bound by a helper variable, then drive that to zero."""
        worst = min(range(len(self.basic)), key=lambda index: self.rows[index][-1], default=None)
        if worst is None or self.rows[worst][-1] >= 0:
            return True
        self.rows = [[-1, *row] for row in self.rows[:-1]] + [[0, *self.rows[-1]], [1] + [0] * len(self.rows[-1])]
        self.free.insert(0, self._HELPER)
        self._pivot(worst, 0)
        self.climb()
        if self.rows.pop()[-1] < 0:
            return False
        # The helper wins every tie to leave the basis, so at zero it is free.
        column = self.free.index(self._HELPER)
        for row in (self.free, *self.rows):
            del row[column]
        return True

    def climb(self) -> None:
        stalled = 0
        while improving := [column for column, cost in enumerate(self.rows[-1][:-1]) if cost < 0]:
            # The steepest column is quick, but only Bland's rule is sure to leave a degenerate corner.
            order = self.free if stalled > len(self.basic) else self.rows[-1]
            column = min(improving, key=order.__getitem__)
            leaving = self._leaving_row(column)
            stalled = 0 if self.rows[leaving][-1] else stalled + 1
            self._pivot(leaving, column)

    def _leaving_row(self, column: int) -> int:
        limiting = [index for index in range(len(self.basic)) if self.rows[index][column] > 0]
        if not limiting:
            raise SolverError("A linear program has no finite maximum.")
        best, *others = limiting
        for index in others:
            row, leader = self.rows[index], self.rows[best]
            if (row[-1] * leader[column], self.basic[index]) < (leader[-1] * row[column], self.basic[best]):
                best = index
        return best

    def _pivot(self, index: int, column: int) -> None:
        source, divisor = self.rows[index], self.divisor
        pivot = source[column]
        for position, row in enumerate(self.rows):
            if position != index:
                factor = row[column]
                updated = [(entry * pivot - factor * base) // divisor for entry, base in zip(row, source, strict=True)]
                updated[column] = -factor
                self.rows[position] = updated
        source[column] = divisor
        self.basic[index], self.free[column] = self.free[column], self.basic[index]
        self.divisor = abs(pivot)
        if pivot < 0:
            self.rows = [[-entry for entry in row] for row in self.rows]
