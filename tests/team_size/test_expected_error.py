"""The expected error of each kind, against a count of every team and against published figures."""

from collections import Counter
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from aggviz import InputError, study_teams
from aggviz.team_size.votes.ballots import team_errors
from tests.team_size.test_results import assert_sound

REAL_LOG = {"columns": {"estimate": "generated_answer", "truth": "answer"}, "extract": r"answer is\W*([A-Za-z]+)"}


def table(answers, truth="a", **columns):
    """A table from each question's answers."""
    found = [(f"q{at}", answer) for at, own in enumerate(answers) for answer in own]
    return pd.DataFrame(found, columns=["question", "estimate"]).assign(truth=truth, **columns)


def curve(frame, **options):
    return list(study_teams(frame, **options).to_dict()["models"]["all"]["expected_error"].values())


def vote_error(team, truth="a"):
    votes = Counter(answer for answer in team if answer)
    winners = [answer for answer, count in votes.items() if count == max(votes.values())]
    return 1 - (truth in winners) / max(len(winners), 1)


def every_team(answers, error):
    sizes = range(1, min(map(len, answers)) + 1)
    return [np.mean([np.mean([error(team) for team in combinations(own, k)]) for own in answers]) for k in sizes]


@pytest.mark.parametrize("choices", ["ab", "aabc", "abcdefghijkl", ["a", "b", "c", "", ""]])
def test_votes_match_a_count_of_every_team(choices):
    rng = np.random.default_rng(0)
    answers = [rng.choice(list(choices), 8 + at % 2).tolist() for at in range(12)]
    assert curve(table(answers)) == pytest.approx(every_team(answers, vote_error), abs=1e-12)


def test_drawn_teams_vote_as_counted_ones_do():
    codes = np.random.default_rng(0).integers(-1, 4, (300, 5))
    expected = [vote_error([{-1: "", 0: "a"}.get(code, code) for code in team]) for team in codes]
    assert team_errors(codes.astype(float)) == pytest.approx(expected)


@pytest.mark.parametrize(("right", "wrong"), [(70, 60), (60_000, 50_000)])
def test_two_answers_follow_the_hypergeometric_law(right, wrong):
    found = study_teams(table([["a"] * right + ["b"] * wrong]), now=1, then=121).to_dict()["models"]["all"]
    law = {size: stats.hypergeom(right + wrong, right, size) for size in (99, 100, 121)}
    assert list(found["expected_error"]) == [str(size) for size in range(1, 101)]
    assert found["expected_error"]["99"] == pytest.approx(law[99].cdf(49))
    assert found["expected_error"]["100"] == pytest.approx(law[100].cdf(49) + law[100].pmf(50) / 2)
    assert found["decision"]["gain"] == pytest.approx(wrong / (right + wrong) - law[121].cdf(60), abs=0.03)
    assert not found["decision"]["extrapolated"]


def test_a_hundred_way_tie_is_split_evenly():
    assert curve(table([["a", *map("w{}".format, range(99))]])) == pytest.approx([0.99] * 100)


@pytest.mark.parametrize("median", [False, True])
@pytest.mark.parametrize("kind", ["linear", "log"])
def test_numbers_match_a_count_of_every_team(kind, median):
    errors, average = np.random.default_rng(0).normal(0.5, 3, (10, 7)), np.median if median else np.mean
    frame = table(errors - 2, -2) if kind == "linear" else table(10**errors, 1)
    expected = every_team(errors, lambda team: min(abs(average(team)), 5 if kind == "log" else np.inf))
    assert curve(frame, kind=kind, median=median) == pytest.approx(expected)


def test_many_numbers_come_near_the_normal_law():
    found = curve(table(np.random.default_rng(0).normal(size=(1500, 30)), 0), kind="linear")
    assert found[:12] == pytest.approx(np.sqrt(2 / np.pi / np.arange(1, 13)), rel=0.03)


@pytest.mark.parametrize(
    ("truth", "same", "other"),
    [
        ("Straße", [" STRASSE ", "strasse"], "strase"),
        ("1000", ["1,000", "1e3", "1000.0", "+1000"], "100"),
        ("0", ["-0", "0.0"], "o"),
        ("None", ["none"], "null"),
        ("12345678901234567890", ["12345678901234567890"], "12345678901234567891"),
    ],
)
def test_votes_are_compared_trimmed_folded_and_as_numbers(truth, same, other):
    assert curve(table([[*same, other]], truth), kind="vote")[0] == pytest.approx(1 / (len(same) + 1))


@pytest.mark.parametrize("missing", ["", None, "NA", "null"])
def test_a_missing_answer_stays_in_the_team_and_casts_no_vote(missing):
    study = study_teams(table([["a", missing, missing]]))
    assert list(study.to_dict()["models"]["all"]["expected_error"].values()) == pytest.approx([2 / 3, 1 / 3, 0])
    assert "cast no vote: 2 of 3" in study.warnings[0]


@pytest.mark.parametrize(("short", "largest"), [(2, 5), (3, 2)])
def test_every_size_is_judged_on_the_questions_that_nine_in_ten_match(short, largest):
    study = study_teams(table([["b"] * 2] * short + [["a"] * 5] * (20 - short)))
    errors = study.to_dict()["models"]["all"]["expected_error"]
    assert list(errors.values()) == pytest.approx([0 if largest == 5 else short / 20] * largest)
    assert any("2 questions with fewer than 5 answers" in warning for warning in study.warnings) == (largest == 5)


def test_the_kind_follows_the_truths_and_keys_that_do_not_apply_are_null():
    votes, sizes = study_teams(table(["aab"] * 3)).to_dict(), study_teams(table([[1.5, 2]], 2)).to_dict()
    assert (votes["kind"], sizes["kind"], votes["rounds"]) == ("vote", "log", None)
    assert [votes["models"]["all"][key] for key in ("shared_fraction", "team_error", "unbiased_error")] == [None] * 3
    assert "decision" not in votes["models"]["all"]


def test_whole_numbers_that_look_like_labels_are_noticed():
    rng = np.random.default_rng(0)
    codes, counts = table(rng.integers(1, 5, (20, 5)), 2), table(rng.integers(1, 500, (20, 5)), 200)
    marked = counts.assign(truth=counts.groupby("question")["estimate"].transform("first"))
    marked["estimate"] = marked["truth"].where(rng.random(100) < 0.2, marked["estimate"] + 0.5 * (marked.index < 5))
    noticed = ["look like labels" in " ".join(study_teams(frame).warnings) for frame in (codes, marked, counts)]
    assert noticed == [True, True, False]
    assert not study_teams(codes, kind="vote").warnings


def test_a_pattern_takes_the_first_group_of_its_last_match():
    texts = ["The answer is b. No: the answer is A.", "answer is a", "I cannot say", "the answer is nan"]
    assert curve(table([texts]), extract=r"(?<=answer) is (\w+)(\.?)")[::3] == pytest.approx([0.5, 0])
    assert "such as “I cannot say”" in study_teams(table([texts]), extract=r"is (\w+)").warnings[0]
    sums = table([["So 3, then 1,200.", "It is -800", "Hard to say."]], 0)
    assert curve(sums, kind="linear", extract=r"-?[\d.,]+") == pytest.approx([1000, 200])


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("(a|aa)+$", "too slow"),
        ("((a{999}){999}){999}", "too many counted repeats"),
        ("(a", "not a regular expression"),
        ("z", "no match in any answer"),
    ],
)
def test_a_pattern_that_cannot_serve_is_refused(pattern, cause, monkeypatch):
    monkeypatch.setattr("aggviz.team_size.extraction._SECONDS", 0.2)
    with pytest.raises(InputError, match=cause):
        study_teams(table([["a" * 80 + "!"]]), extract=pattern)


def test_raw_replies_get_advice_and_no_figure():
    assert "give a pattern" in study_teams(table([["It is a.", "It is b."]] * 12)).verdict
    with pytest.raises(InputError, match=r"is not a number.*\n.*pattern.*“vote”"):
        study_teams(table([["It is 4."]], 4))


@pytest.mark.parametrize("kind", ["vote", "linear", "log"])
def test_shuffling_the_rows_changes_nothing(kind):
    rng = np.random.default_rng(0)
    frames = [table(rng.integers(1, 5, (520, 5)) + (kind != "vote") * 0.5, 2, model=name) for name in "ab"]
    frame = pd.concat(frames, ignore_index=True)
    one, other = (study_teams(each, kind=kind, now=2, then=9) for each in (frame, frame.sample(frac=1, random_state=1)))
    assert one.to_dict() == other.to_dict()
    assert one.findings.brief.sentences == other.findings.brief.sentences


@pytest.mark.parametrize(
    "frame",
    [
        table(["a"]),
        table(["aaaaa"] * 12),
        table(["bbbbb"] * 12),
        table(["abbbb"] * 12),
        table(["abcde"] * 12),
        table([[0] * 5] * 12, 0),
        table(np.arange(60).reshape(12, 5) * 1e-30, 0),
        table([[1e308, -1e308, 1, 2, 3]] * 12, 0),
    ],
)
@pytest.mark.parametrize(("now", "then"), [(5, 1_000_000), (4, 1), (1, 1)])
@pytest.mark.filterwarnings("error")
def test_degenerate_logs_give_no_nan(frame, now, then):
    kind = "vote" if frame["truth"].dtype == "str" else "linear"
    assert_sound(study_teams(frame, kind=kind, now=now, then=then, cost=0.1))


@pytest.mark.parametrize(
    ("file", "options", "expected"),
    [
        ("votes-llm.jsonl", REAL_LOG, {1: 0.205833, 3: 0.191123, 5: 0.186639, 20: 0.184298, 40: 0.183333}),
        ("votes-people.csv", {"kind": "vote"}, {1: 0.303594, 3: 0.239942, 5: 0.209329, 10: 0.177819}),
        ("ratings-people.csv", {"kind": "linear"}, {1: 18.6503, 3: 14.2600, 5: 13.0666, 10: 12.0220}),
    ],
)
def test_real_votes_and_ratings(real_data, file, options, expected):
    found = curve(real_data / file, **options)
    assert len(found) == max(expected)
    assert {size: found[size - 1] for size in expected} == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize(
    ("answer", "truth", "is_doubted"),
    [
        ("Paris.", "Paris", True),
        ("It is (B), I think", "b", True),
        ("**42**", "42", True),
        ("2.5", "2", False),
        ("-2", "2", False),
        ("Parisian", "Paris", False),
    ],
)
def test_wrong_votes_that_hold_the_truth_get_a_warning(answer, truth, is_doubted):
    warnings = study_teams(table([[truth, answer, answer, "other"]] * 12, truth), kind="vote").warnings
    assert any("About 67% of the wrong answers hold the truth" in warning for warning in warnings) == is_doubted
