import numpy as np
import pytest
from scipy.optimize import linprog

from aggviz.geometry.exact import dot
from aggviz.geometry.simplex import maximise


def test_agrees_with_highs_and_proves_itself_by_duality():
    rng, infeasible = np.random.default_rng(0), 0
    for _ in range(300):
        size, count = rng.integers(1, 6, 2)
        rows = [*rng.integers(-2, 3, (count, size)).tolist(), [1] * size]
        bounds, gains = [*rng.integers(-1, 3, count).tolist(), 5], rng.integers(-2, 3, size).tolist()
        found, reference = maximise(gains, rows, bounds), linprog(-np.array(gains), rows, bounds)
        assert (found is None) == (reference.status == 2)
        if found is None:
            infeasible += 1
            continue
        assert float(found.value) == pytest.approx(-reference.fun, abs=1e-9)
        assert dot(gains, found.point) == found.value == dot(bounds, found.multipliers)
        assert min(found.point + found.multipliers) >= 0
        assert all(dot(row, found.point) <= bound for row, bound in zip(rows, bounds, strict=True))
        assert all(dot(column, found.multipliers) >= g for *column, g in zip(*rows, gains, strict=True))
    assert 20 < infeasible < 200


def test_does_not_cycle_on_beales_example():
    rows = [[1, -240, -4 / 25, 36], [1, -180, -1 / 25, 6], [0, 0, 1, 0]]
    whole = [[round(25 * entry) for entry in row] for row in rows]
    assert maximise([75, -15000, 2, -600], whole, [0, 0, 25]).value == 5
