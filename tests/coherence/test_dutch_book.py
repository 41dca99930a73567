"""HiGHS's answer is used only if HiGHS says that it is optimal."""

import json

import highspy
import pytest
from click.testing import CliRunner

from aggviz import InputError, analyse, example
from aggviz.cli import main


@pytest.fixture
def stopped_solver(monkeypatch):
    run = highspy.Highs.run

    def run_no_steps(solver):
        solver.setOptionValue("simplex_iteration_limit", 0)
        return run(solver)

    monkeypatch.setattr(highspy.Highs, "run", run_no_steps)


def test_a_solver_that_stops_early_raises_with_its_status(stopped_solver):
    with pytest.raises(InputError, match="best bets ended with “Iteration limit reached”"):
        analyse(example()).to_dict()


def test_the_command_reports_it_without_a_traceback(stopped_solver, tmp_path):
    file = tmp_path / "scene.json"
    file.write_text(json.dumps(example().to_dict()))
    result = CliRunner().invoke(main, ["check", str(file)])
    assert result.exit_code == 2
    assert "best bets ended" in result.stderr
