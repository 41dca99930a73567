import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from aggviz.cli import main
from aggviz.team_size.example import simulated_estimates

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_teams_prints_its_keys():
    found = json.loads(run("teams", "--json", EXAMPLES / "estimates.csv").stdout)
    assert list(found) == ["dropped", "models", "rounds", "verdict", "warnings", "kind"]
    model = found["models"]["small model"]
    assert model["unbiased_error"]["30"] < model["team_error"]["30"] < model["team_error"]["5"] < model["single_error"]
    assert list(found["rounds"][0]) == ["condition", "round", "team_error", "spread"]


def test_the_median_resists_a_wild_answer(tmp_path):
    file = tmp_path / "wild.csv"
    file.write_text("question,estimate,truth\n" + "q,10,10\n" * 9 + "q,1e25,10")
    mean, median = (json.loads(run("teams", "--json", *flag, file).stdout) for flag in ([], ["--median"]))
    assert median["models"]["all"]["team_error"]["30"] < 0.01 < 2 < mean["models"]["all"]["team_error"]["30"]


@pytest.mark.parametrize(
    ("command", "example", "words"),
    [("teams", "estimates", "gets 90% of that"), ("measured", "measured", "0.23 to 0.84")],
)
def test_a_bad_file_is_named_and_the_rest_are_reported(tmp_path, command, example, words):
    bad = tmp_path / "bad.csv"
    bad.write_text("x,y\n1,2")
    result = run(command, bad, EXAMPLES / f"{example}.csv")
    assert result.exit_code == 2
    assert result.stderr.startswith(f"{bad}: row 1: There is no column named")
    assert words in " ".join(result.stdout.split())


def test_the_example_file_is_the_pages_example():
    simulated = simulated_estimates().decode("utf-8-sig")
    assert (EXAMPLES / "estimates.csv").read_text().splitlines() == simulated.splitlines()
