"""The search for the best stakes, on quotes that are full of ties."""

import json

import numpy as np
import pytest
from click.testing import CliRunner
from scipy.optimize import linprog

from aggviz import InputError, analyse, example
from aggviz.cli import main
from aggviz.coherence import stakes_program
from aggviz.coherence.stakes_program import solve_stakes


def best_profit(worlds, quote):
    rows = np.column_stack([worlds, -np.ones(len(worlds))])
    bounds = [(-1, 1)] * len(quote) + [(None, None)]
    return -linprog(np.append(-quote, 1), rows, np.zeros(len(worlds)), bounds=bounds).fun


def stakes_over(worlds, quote):
    return solve_stakes(lambda _: worlds, quote)


@pytest.mark.parametrize(("size", "count", "rounds"), [(3, 5, 60), (7, 30, 60), (25, 800, 12), (200, 201, 3)])
def test_the_stakes_earn_what_scipys_do_whatever_the_order_of_the_worlds(size, count, rounds):
    rng = np.random.default_rng(size)
    for turn in range(rounds):
        worlds = (rng.random((count, size)) < rng.choice([0.1, 0.5, 0.9])).astype(float)
        parts = (1, 4, 1000)[turn % 3]
        quote = rng.integers(parts + 1, size=size) / parts
        stakes = stakes_over(worlds, quote)
        assert np.abs(stakes).max() <= 1
        assert ((quote - worlds) @ stakes).min() == pytest.approx(best_profit(worlds, quote), abs=1e-8)
        assert stakes_over(rng.permutation(worlds), quote) == pytest.approx(stakes, abs=1e-8)


@pytest.fixture
def stopped_solver(monkeypatch):
    monkeypatch.setattr(stakes_program, "PIVOTS_PER_QUESTION", 0)


def test_a_search_that_stops_early_raises(stopped_solver):
    with pytest.raises(InputError, match="best bets did not end"):
        analyse(example()).to_dict()


def test_the_command_reports_it_without_a_traceback(stopped_solver, tmp_path):
    file = tmp_path / "scene.json"
    file.write_text(json.dumps(example().to_dict()))
    result = CliRunner().invoke(main, ["check", str(file)])
    assert result.exit_code == 2
    assert "best bets did not end" in result.stderr
