import json
import re
from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from aggviz import InputError
from aggviz.report.as_text import as_text
from aggviz.tables.loading import load_table
from aggviz.tables.reader import read_table
from aggviz.team_size.answers import SCHEMA
from aggviz.team_size.exports import results_frame, team_json
from aggviz.team_size.papers.findings import team_findings
from aggviz.team_size.papers.results import analyse_estimates
from aggviz.team_size.papers.words import headline


def rows(errors, log_truths=2.0, **columns):
    """A table from errors by question and answer."""
    errors = np.asarray(errors, dtype=float)
    truth = np.repeat(10.0 ** np.broadcast_to(log_truths, len(errors)), errors.shape[1])
    question = np.repeat(np.arange(len(errors)), errors.shape[1])
    return pd.DataFrame({"question": question, "estimate": truth * 10 ** errors.ravel(), "truth": truth, **columns})


def results_of(*frames, rule="mean"):
    return analyse_estimates(read_table(pd.concat(frames).to_csv(index=False).encode(), SCHEMA), rule)


def normal_errors(questions, answers, bias, shared, noise, seed=0):
    rng = np.random.default_rng(seed)
    return bias + rng.normal(0, shared**0.5, (questions, 1)) + rng.normal(0, noise**0.5, (questions, answers))


@pytest.mark.parametrize("rho", [0.1, 0.5, 0.906])
def test_the_estimator_recovers_a_known_shared_fraction_from_unequal_groups(rho):
    frame = rows(normal_errors(1500, 8, 0.3, rho, 1 - rho)).sample(frac=0.7, random_state=0)
    found = results_of(frame).models["all"].split.shared_fraction
    assert found.estimate == pytest.approx(rho, abs=0.025)
    assert found.ends[0] < rho < found.ends[1]


@pytest.mark.parametrize("size", [1, 2, 5, 30])
def test_team_mean_squared_error_matches_the_split(size):
    errors = normal_errors(1000, 30, 0.4, 0.3, 0.5)
    split = results_of(rows(errors)).models["all"].split
    observed = np.mean(errors.reshape(1000, -1, size).mean(axis=2) ** 2)
    assert split.floor.estimate + split.noise.estimate / size == pytest.approx(observed, rel=0.015)
    assert observed == pytest.approx(0.4**2 + 0.3 + 0.5 / size, rel=0.1)


@pytest.mark.parametrize("rule", ["mean", "median"])
def test_curves_match_a_count_of_every_possible_team(rule):
    errors = np.array([[-0.4, 0.1, 0.9], [0.2, 0.3, 7.0]])
    curve = results_of(rows(errors), rule=rule).models["all"].curve

    def exact(pools, size):
        teams = np.array([list(product(pool, repeat=size)) for pool in pools])
        return np.minimum(np.abs(getattr(np, rule)(teams, axis=2)), 5).mean()

    for size in (1, 2, 5):
        assert curve.team[size].estimate == pytest.approx(exact(errors, size), rel=0.03)
        assert curve.unbiased[size].estimate == pytest.approx(exact(np.hstack([errors, -errors]), size), rel=0.05)


def test_compression_and_alignment_match_scipy():
    sizes = np.append(np.linspace(0, 12, 40), 20)
    one = normal_errors(41, 3, 0, 0.1, 0.1) - 0.3 * (sizes[:, None] - 6)
    other = 0.5 * one + normal_errors(41, 3, 0, 0.4, 0.1, seed=1)
    found = results_of(rows(one, sizes, model="a"), rows(other, sizes, model="b"))
    line, expected = found.models["a"].compression, stats.linregress(sizes[:40], np.median(one, axis=1)[:40])
    assert line.slope.estimate == pytest.approx(expected.slope)
    assert line.crossing.estimate == pytest.approx(-expected.intercept / expected.slope)
    assert found.alignments["a", "b"].estimate == pytest.approx(stats.pearsonr(one.mean(1), other.mean(1)).statistic)


def test_opposite_biases_cancel_in_a_mixture():
    mixture = results_of(rows(np.full((6, 2), 0.4), model="high"), rows(np.full((6, 2), -0.2), model="low")).mixture
    assert mixture.mixed.estimate == pytest.approx(0.1)
    assert mixture.against_mean.estimate == pytest.approx(0.1 / 0.3 - 1)
    assert mixture.against_best.estimate == pytest.approx(0.1 / 0.2 - 1)


def test_rounds_tell_agreement_from_learning():
    first = normal_errors(200, 8, 0, 0.3, 0.2)
    teams = first.reshape(200, 2, 4)
    agreed = np.repeat(teams.mean(axis=2), 4, axis=1)
    team = np.tile(np.repeat(["x", "y"], 4), 200)
    stages = [("agree", 1, first), ("agree", 2, agreed), ("learn", 1, first), ("learn", 2, first / 2)]
    rounds = results_of(*(rows(errors, condition=name, round=at, team=team) for name, at, errors in stages)).rounds
    start, consensus = rounds.stages[:2]
    assert start.team_error.estimate == pytest.approx(np.abs(teams.mean(axis=2)).mean())
    assert start.spread.estimate == pytest.approx(np.median(stats.iqr(teams, axis=2)))
    assert start.spread.ends[0] < start.spread.estimate < start.spread.ends[1]
    assert start.teammates_by_chance.estimate == pytest.approx(-1 / 7)
    assert start.teammates.estimate == pytest.approx(-1 / 7, abs=0.04)
    assert (consensus.spread.estimate, consensus.teammates.estimate) == pytest.approx((0, 1))
    agree, learn = rounds.changes
    assert not agree.team_error.resolved
    assert learn.team_error.estimate == pytest.approx(-0.5)
    assert learn.shared.estimate == pytest.approx(-0.75 * start.shared.estimate)
    assert rounds.contrasts[0].change.estimate == pytest.approx(start.team_error.estimate / 2)


WILD = normal_errors(8, 4, 0, 0.2, 0.1)
WILD[0, 0] = 23
DEGENERATE = {
    "one row": (rows([[0.5]]), "no question has two answers"),
    "one question": (rows([[0.5, -0.2, 0.1]]), "not resolved: there are too few questions"),
    "one answer each": (rows(normal_errors(9, 1, 0, 1, 1)), "no question has two answers"),
    "identical answers": (rows(np.repeat(normal_errors(9, 1, 0, 1, 0), 3, axis=1)), "buy nothing"),
    "one answer throughout": (rows(np.full((9, 3), 0.7)), "buy nothing"),
    "all right": (rows(np.zeros((9, 3))), "exactly right"),
    "always too high": (rows(np.abs(normal_errors(12, 3, 0, 1, 1)) / 2), "the same on nearly every question"),
    "an answer of 1e25": (rows(WILD), "seems to raise the error"),
    "the ends of the floats": (
        pd.DataFrame({"question": 1, "estimate": [1e308, 1e-308], "truth": 1e-300}),
        "not resolved",
    ),
}


@pytest.mark.parametrize(("frame", "answer"), DEGENERATE.values(), ids=DEGENERATE)
@pytest.mark.filterwarnings("error")
def test_degenerate_tables_get_a_sensible_answer_and_no_nan(frame, answer):
    assert answer in headline(results_of(frame))
    every_column = [frame.assign(model=model, round=at, team=model, condition=model) for model in "ab" for at in (1, 2)]
    for found in (results_of(frame), results_of(*every_column)):
        findings = team_findings(found, "table", found.mixture)
        charts = [chart.figure for section in findings.sections for chart in section.charts]
        json.dumps([team_json(found), charts], allow_nan=False)
        assert not re.search(r"\b(nan|inf|None)\b", as_text(findings))
        assert np.isfinite(results_frame(found, found.mixture)["value"]).all()


def test_a_wild_answer_is_capped_and_pointed_out():
    found = results_of(rows(WILD))
    assert found.models["all"].curve.team[1].estimate == pytest.approx(np.minimum(np.abs(WILD), 5).mean())
    assert any("100,000 in row 2" in warning for warning in found.warnings)


def test_few_answers_do_not_hide_that_unbiased_agents_keep_gaining():
    assert "likely too low" in headline(results_of(rows(normal_errors(300, 3, 0, 0, 1))))


def test_rows_that_are_not_used_are_counted_with_their_causes():
    text = "question,estimate,truth,round\na,,5,1\na,0,5,1\nb,3,-1,1\nc,3,4,1\nc,3,5,2"
    found = analyse_estimates(read_table(text.encode(), SCHEMA))
    assert found.dropped == 3
    for words in ("missing or infinite (row 2)", "negative (row 3)", "truth is 0", "one truth", "Not used: row 6"):
        assert words in " ".join(found.warnings)
    with pytest.raises(InputError, match="No row can be used"):
        analyse_estimates(read_table(b"question,estimate,truth\na,0,1", SCHEMA))


def test_real_estimates_by_language_models(real_data):
    found = team_json(analyse_estimates(load_table(real_data / "estimates-llm.csv", SCHEMA)))
    expected = {
        "gpt-4o": (0.768223, 0.165312),
        "meta-llama-3-70b": (0.680954, 0.188845),
        "meta-llama-3-8b": (0.429155, 0.311908),
        "o3-mini": (0.735410, 0.169348),
        "o4-mini": (0.769890, 0.146519),
        "qwen3-235b-a22b-fp8-tput": (0.736626, 0.153000),
    }
    assert found["dropped"] == 27
    for name, model in found["models"].items():
        assert (model["shared_fraction"], model["single_error"]) == pytest.approx(expected.pop(name), abs=1e-6)
    assert not expected
    errors = found["models"]["gpt-4o"]["team_error"]
    assert (errors["5"], errors["30"]) == pytest.approx((0.154, 0.151), abs=0.001)


def test_real_estimates_by_people(real_data):
    result = analyse_estimates(load_table(real_data / "estimates-people.csv", SCHEMA))
    found = team_json(result)
    model = found["models"]["all"]
    assert found["dropped"] == 569
    assert (model["shared_fraction"], model["single_error"]) == pytest.approx((0.325109, 0.266651), abs=1e-6)
    expected = {
        "Centralized": (0.187693, 0.183844, 0.182705),
        "Decentralized": (0.184735, 0.156888, 0.153603),
        "Solo": (0.214379, 0.209274, 0.206662),
    }
    assert {(stage["condition"], stage["round"]): stage["team_error"] for stage in found["rounds"]} == pytest.approx(
        {(name, at): error for name, errors in expected.items() for at, error in enumerate(errors, 1)}, abs=1e-6
    )
    sentences = " ".join(team_findings(result, "people", None).sections[-1].sentences)
    assert "“Decentralized”, from round 1 to round 3, the error is lower by 17%" in sentences
    assert "“Solo”, from round 1 to round 3, the change in error is not resolved" in sentences
