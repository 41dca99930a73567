"""Scenes with known answers, and checks that use only floating-point arithmetic and SciPy."""

import json
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import linprog

CASES = {
    case["name"]: case
    for file in sorted((Path(__file__).parent / "cases").glob("*.jsonl"))
    for case in map(json.loads, file.read_text(encoding="utf-8").splitlines())
}
AWKWARD_NAMES = ["<script>alert(1)</script>", '$x$ 100% a_b "q"', "=1+1"]


def awkward_scene():
    """The opening scene, with names that markup, maths, templates and spreadsheets would each misread."""
    a, b, c = map(json.dumps, AWKWARD_NAMES)
    return {
        **CASES["opener"]["scene"],
        "title": "</script><b>title</b>",
        "dimensions": AWKWARD_NAMES,
        "constraints": [f"{c} <= {a} + {b}"],
        "feature_names": AWKWARD_NAMES[:2],
        "agents": [{"name": AWKWARD_NAMES[0], "weights": [1, 0]}, {"name": AWKWARD_NAMES[1], "weights": [0, 1]}],
        "aggregation": {"rule": "owner", "owners": [1, 0, 0]},
        "relations": [f"implies({c}, {a})"],
    }


def assert_holds(found, expected, place="result"):
    """Everything in `expected` is in `found`, with numbers to 1e-7."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_holds(found[key], value, f"{place}/{key}")
    elif isinstance(expected, list):
        assert len(found) == len(expected), place
        for index, value in enumerate(expected):
            assert_holds(found[index], value, f"{place}/{index}")
    elif isinstance(expected, float):
        assert found == pytest.approx(expected, abs=1e-7), place
    else:
        assert found == expected, place


def unit_rows(rows, size):
    rows = np.array(rows, dtype=float).reshape(-1, size)
    return rows / np.abs(rows).max(axis=1, keepdims=True)


def assert_certificates(result, walls, features):
    features = np.array(features, dtype=float)
    size = features.shape[1]
    walls = unit_rows(walls, size)
    for entry in [*result["agents"], result["aggregate"]]:
        assert len(entry.keys() & {"reward", "cheaper", "violated"}) == 1
        cost = sum(entry["output"]) or 1
        x = np.array(entry["output"]) / cost
        if "reward" in entry:
            assert min(entry["reward"]) >= 0
            assert max(entry["reward"]) > 0
            (worth,) = unit_rows(np.array(entry["reward"]) @ features, size)
            best = linprog(-worth, np.vstack([walls, np.ones(size)]), [0] * len(walls) + [x.sum()])
            assert worth @ x == pytest.approx(-best.fun, abs=1e-8)
        elif "cheaper" in entry:
            y = np.array(entry["cheaper"]) / cost
            assert y.min() >= 0
            assert (walls @ y <= 1e-12).all()
            assert (unit_rows(features, size) @ (y - x) >= -1e-12).all()
            assert y.sum() == pytest.approx(entry["efficiency"])
            assert y.sum() < 1
        else:
            assert entry["violated"] == list(np.flatnonzero(walls @ x > 1e-12))
    if "direction" in result["power"]:
        direction = np.array(result["power"]["direction"])
        walls_and_floors = np.vstack([walls, -np.eye(size)])

        def blocked(entry):
            touching = np.abs(walls_and_floors @ entry["output"]) <= 1e-12 * sum(entry["output"])
            return (walls_and_floors[touching] @ direction > 1e-12).any()

        assert direction.sum() == pytest.approx(0, abs=1e-12)
        assert all(map(blocked, result["agents"]))
        assert not blocked(result["aggregate"])
