"""The gain between two sizes, its cost, and what would do better."""

import json

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from scipy import stats

from aggviz import InputError, study_teams
from aggviz.cli.teams import teams
from benchmarks.extrapolation import POPULATIONS, real_team, team_of
from tests.team_size.test_expected_error import table


def voters(chance, questions=300, answers=10, seed=0, wrong="b", **columns):
    """Each answer is right with its question's `chance`."""
    is_right = np.random.default_rng(seed).random((questions, answers)) < np.reshape(chance, (-1, 1))
    return table(np.where(is_right, "a", wrong), **columns)


def decision(frame, **options):
    return study_teams(frame, **options).to_dict()["models"]["all"]["decision"]


def advice(*frames, **options):
    return " ".join(study_teams(pd.concat(frames), **options).findings.brief.sentences)


def test_the_first_sentence_gives_the_gain_and_the_next_its_cost():
    # Half the questions go from 1/3 wrong to never wrong, and the others are always right.
    study = study_teams(table(["aab", "aaa"] * 50), now=1, then=3, cost="$0.01")
    assert study.findings.headline.startswith("Going from 1 agent to 3 gives 167 fewer wrong answers per thousand (95%")
    assert "A team of 1 gets 167 in a thousand wrong, and a team of 3 gets 0 wrong." in study.verdict
    assert "$20 more per thousand questions than a team of 1: about $0.12 for each wrong answer" in study.verdict
    found = study.to_dict()["models"]["all"]["decision"]
    assert (found["gain"], found["extrapolated"]) == (pytest.approx(1 / 6), False)
    assert found["interval"] == pytest.approx(stats.t.interval(0.95, 99, 1 / 6, stats.sem([0, 1 / 3] * 50)), abs=0.005)


def test_numbers_are_told_in_their_own_unit_or_as_a_factor():
    sizes = study_teams(table([[400, 100], [200, 50]] * 20, 100), now=1, then=2)
    assert "typically off by a factor of 2, and a team of 2 by 1.41" in sizes.verdict
    assert "answers 29% closer to the truth" in sizes.verdict
    ratings = study_teams(table([[-8, 0], [-5, 5]] * 20, 0), kind="linear", now=1, then=2)
    assert "answers 2.5 closer to the truth, in the data's own unit" in ratings.verdict


def test_the_unit_of_signed_numbers_only_scales_the_decision():
    errors = np.random.default_rng(0).normal(1, 1, (50, 6))
    usual, tiny = (decision(table(errors * unit, 0), kind="linear", now=2, then=20) for unit in (1, 1e-20))
    assert np.array(tiny["interval"]) * 1e20 == pytest.approx(usual["interval"])


def test_a_team_that_makes_things_worse_is_said_to():
    verdict = study_teams(voters(0.35), now=1, then=9).verdict
    assert "more wrong answers per thousand" in verdict
    assert "with no gain in sight" in verdict


def test_going_down_is_the_reverse_of_going_up():
    up, down = decision(voters(0.7), now=3, then=9), decision(voters(0.7), now=9, then=3)
    assert [-down["gain"], *(-end for end in down["interval"][::-1])] == [up["gain"], *up["interval"]]
    assert "takes 6,000 fewer answers" in study_teams(voters(0.7), now=9, then=3).verdict


def test_beyond_the_log_it_says_so_and_without_a_range_how_much_to_log():
    assert "This is an extrapolation, since the log has 10" in study_teams(voters(0.7), now=5, then=20).verdict
    thin = study_teams(voters(0.7, answers=3), now=3, then=20)
    assert thin.to_dict()["models"]["all"]["decision"] == {"gain": None, "interval": None, "extrapolated": True}
    assert "Log 20 answers a question" in thin.verdict


def test_unanimous_questions_do_not_prove_that_there_is_no_gain():
    low, high = decision(table(["aaaaa", "bbbbb"] * 15), now=1, then=5)["interval"]
    assert low < -0.05 < 0.05 < high


@pytest.mark.parametrize("size", [21, 301])
def test_the_range_follows_a_jury_that_no_simple_curve_fits(size):
    low, high = decision(voters(0.6, 2000, 5), now=5, then=size)["interval"]
    assert 0 < low < stats.binom.cdf(2, 5, 0.6) - stats.binom.cdf(size // 2, size, 0.6) < high


@pytest.mark.parametrize("name", POPULATIONS)
def test_five_simulated_answers_bound_the_gain_of_twenty(name):
    """A small, seeded run of `benchmarks/extrapolation.py`."""
    (scoring, draw), rng = POPULATIONS[name], np.random.default_rng(1)
    whole = team_of(draw(rng, (10_000, 20)), scoring)
    low, high = np.array([team_of(draw(rng, (200, 5)), scoring).gain(5, 20).ends for _ in range(5)]).T
    truth = whole.error(5) - whole.error(20)
    assert np.sum((low <= truth) & (truth <= high)) >= 4
    assert np.median(high - low) < 0.7 * whole.error(1)


def test_five_real_answers_bound_the_gain_of_twenty(real_data):
    whole, rng = real_team(real_data), np.random.default_rng(1)
    low, high = np.array([team_of(whole.answers.sample(5, rng), whole.scoring).gain(5, 20).ends for _ in range(10)]).T
    assert np.all((low < 0.186639 - 0.184298) & (high > 0.186639 - 0.184298))
    assert np.median(high - low) < 0.05


def test_a_smaller_team_is_named_only_where_it_is_nearly_as_good():
    assert "1 agent would be nearly as good as 10" in advice(voters([0, 1] * 150), now=3, then=10)
    assert "smaller team" not in advice(voters(0.7), now=3, then=10)


def test_a_judge_leaves_the_questions_with_no_right_answer():
    sentence = advice(table(["abb", "bbb", "aaa", "aab"] * 5), now=3, then=1)
    assert "would leave 250 wrong answers per thousand, where their vote leaves 500" in sentence


def test_another_model_is_held_to_the_same_cost():
    models, asked = (
        (voters(0.6, model="small"), voters(0.9, seed=1, model="big")),
        {"now": 3, "then": 9, "model": "small"},
    )
    assert "in place of 9 agents of small, and at no more cost, 3 agents of big" in advice(
        *models, cost={"small": 0.1, "big": 0.3}, **asked
    )
    assert "No other model" in advice(*models, cost={"small": 0.1, "big": 1}, **asked)
    assert "Give the other models' prices" in advice(*models, cost={"small": 0.1}, **asked)


def test_a_model_that_does_as_well_for_far_less_is_named():
    pair = table(["aab", "bbb"] * 20, model="dear"), table(["aab", "bbb"] * 20, model="cheap")
    asked = {"now": 1, "then": 3, "model": "dear"}
    assert (
        "against 3 agents of dear, using 3 agents of cheap costs $27 less per thousand questions, and seems to give 0"
        in advice(*pair, cost={"dear": "$0.01", "cheap": 0.001}, **asked)
    )
    assert "cheaper" not in advice(*pair, cost={"dear": 0.01, "cheap": 0.006}, **asked)


def test_one_agent_beats_any_number_only_of_a_model_that_levels_off():
    strong = voters(0.85, seed=1, model="strong")
    assert "One agent of strong beats any number of stuck" in advice(strong, voters([0.05, 1] * 150, model="stuck"))
    rising = advice(strong, voters(0.58, model="rising"))
    assert "beats any team of up to 10 of rising" in rising
    assert "any number" not in rising


def test_a_mixture_is_named_where_errors_cancel_and_not_for_equal_models():
    noise = np.random.default_rng(0).normal(0, 0.3, (2, 60, 6))
    high, low, alike = (
        table(noise[at] + bias, 0, model=name) for at, bias, name in ((0, 1, "h"), (1, -1, "l"), (1, 1, "x"))
    )
    assert "3 agents of h and 3 agents of l would give" in advice(high, low, kind="linear", model="h")
    assert "A mixture" not in advice(high, alike, kind="linear", model="h")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"now": 5}, "both sizes"),
        ({"now": 0, "then": 5}, "whole number from 1"),
        ({"now": 2.5, "then": 5}, "whole number from 1"),
        ({"now": float("nan"), "then": 5}, "whole number from 1"),
        ({"cost": -1}, "not a price"),
        ({"cost": "1,000"}, "not a price"),
        ({"cost": {"al": 1}}, "no model named “al”"),
        ({"model": "x"}, "no model named “x”"),
        ({"kind": "votes"}, "log, linear or vote"),
        ({"median": True}, "no median"),
    ],
)
def test_a_bad_question_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        study_teams(table(["ab"]), **options)


def test_files_are_compared_as_models(tmp_path):
    frames = {"small": voters(0.6, 40), "big": voters(0.9, 40, wrong="c")}
    files = [str(tmp_path / "small.jsonl"), str(tmp_path / "big.csv")]
    frames["small"].groupby(["question", "truth"], as_index=False).agg(list).to_json(
        files[0], orient="records", lines=True
    )
    frames["big"].to_csv(files[1], index=False)
    asked = [*files, "--json", "--now", "3", "--then", "9", "--cost", "€0,01"]
    report = tmp_path / "report.html"
    compared = CliRunner().invoke(teams, [*asked, "--compare", "--cost", "big=0.05", "-o", str(report)]).output
    options = {"now": 3, "then": 9, "cost": {"small": "€0.01", "big": 0.05}}
    whole = study_teams(pd.concat(frame.assign(model=name) for name, frame in frames.items()), **options)
    assert json.loads(compared) == whole.to_dict() == study_teams(frames, **options).to_dict()
    assert "€300 more per thousand questions" in report.read_text("utf-8")
    assert len(CliRunner().invoke(teams, asked).output.splitlines()) == 2


def test_a_fault_among_files_names_the_file():
    with pytest.raises(InputError, match=r"^second, row 1: There is no column named “truth”"):
        study_teams({"first": table(["a"]), "second": table(["a"]).drop(columns="truth")})
    with pytest.raises(InputError, match="numbers in only one"):
        study_teams([table(["a"]), table([[1]], 1)])
    assert "row 3 of second" in study_teams({"first": table(["aa"]), "second": table([["a", ""]])}).warnings[0]
