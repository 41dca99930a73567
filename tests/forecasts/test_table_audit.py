from itertools import product

import numpy as np
import pytest

from aggviz import InputError
from tests.coherence.systems import nearest_by_cvxpy, plain_worlds
from tests.forecasts.samples import audit_of, panel


def cliques_of(*rows):
    return audit_of(*rows).to_dict()["cliques"]


def test_a_routed_quote_is_the_mean_of_its_samples_taken_as_given():
    (clique,) = cliques_of("c,negation,yes,A,0.5,1", "c,negation,no,A,0.6,0", "c,negation,yes,A,0.7,1")
    assert clique == {
        "clique": "c",
        "residual": pytest.approx(0.02**0.5),
        "squared": pytest.approx(0.02),
        "incoherent": 1,
        "predicted": None,
        "brier_change": pytest.approx(-0.01),
        "gain": pytest.approx(0.02),
        "own_residual": None,
        "impossible_outcome": False,
        "only_rounding": False,
        "bounds": None,
    }


def test_a_panel_gets_the_means_over_all_its_routings():
    answers, outcomes = [[0.5, 0.5, 0.4, 0.9], [0.9, 0.2, 0.3, 0.6]], [1, 0, 0, 1]
    worlds = plain_worlds(4, [("conjunction", (0, 1, 2)), ("disjunction", (0, 1, 3))])
    own = np.array([nearest_by_cvxpy(worlds, np.array(row))[0] for row in answers])
    quotes = np.array([own[routing, range(4)] for routing in product((0, 1), repeat=4)])
    repairs = np.array([nearest_by_cvxpy(worlds, quote)[0] for quote in quotes])
    residuals = np.linalg.norm(quotes - repairs, axis=1)
    (clique,) = cliques_of(*panel("c", "conjunction(q0, q1, q2); disjunction(q0, q1, q3)", answers, outcomes))
    assert clique["residual"] == pytest.approx(residuals.mean(), abs=1e-5)
    assert clique["squared"] == pytest.approx(np.square(residuals).mean(), abs=1e-5)
    assert clique["incoherent"] == (residuals > 1e-3).mean()
    assert clique["brier_change"] == pytest.approx(((repairs - outcomes) ** 2 - (quotes - outcomes) ** 2).mean(), 1e-3)


def test_interleaved_rows_give_the_same_cliques_in_file_order():
    rng = np.random.default_rng(0)
    first, second = panel("z", "conjunction", rng.random((2, 3))), panel("a", "partition", rng.random((3, 2)))
    mixed = [row for pair in zip(first, second, strict=True) for row in pair]
    assert cliques_of(*mixed) == [*cliques_of(*first), *cliques_of(*second)]


def test_the_same_text_is_read_against_each_cliques_own_order():
    rows = ['1,"implies(a, b)",a,A,0.9,', "1,,b,B,0.1,", "2,,b,A,0.9,", '2,"implies(a, b)",a,B,0.1,']
    assert [clique["incoherent"] for clique in cliques_of(*rows)] == [1, 0]


def test_a_semicolon_inside_a_name_separates_nothing():
    rows = ['c,"same(""x; y"", z); Negation(z, w);",x; y,A,1,', "c,,z,B,1,", "c,,w,C,0,"]
    assert cliques_of(*rows)[0]["residual"] == 0


def test_forecasters_who_skip_a_question_are_left_out_and_counted():
    full = panel("c", "negation", [[0.2, 0.8], [0.6, 0.4]])
    audit = audit_of(*full, "c,negation,q0,late,0.9,", "c,negation,q1,late,,", "c,negation,q1,lazy,0.1,")
    assert audit.to_dict()["cliques"] == cliques_of(*full)
    assert "missing on row 7" in audit.warnings[0]
    assert "“late” and “lazy” in “c”, with 2 left out in all" in audit.warnings[1]


def test_a_clique_with_an_unanswered_question_has_no_figures():
    audit = audit_of("gap,negation,a,A,0.2,", "gap,negation,b,B,,", *panel("c", "negation", [[0.6, 0.6]]))
    assert [clique["residual"] for clique in audit.to_dict()["cliques"]] == [None, pytest.approx(0.02**0.5)]
    assert "“gap”, row 2" in audit.warnings[1]
    assert len(audit.monitor.log_evidence) == 1


def test_outcomes_that_are_impossible_disputed_or_partial_are_told_apart():
    audit = audit_of(
        *panel("impossible", "negation", [[0.6, 0.6]], [1, 1]),
        *panel("disputed", "negation", [[0.6, 0.6]], [1, 0]),
        "disputed,negation,q0,f0,0.6,no",
        *panel("partial", "partition", [[0.6, 0.6, 0.6]], [1, "", ""]),
        *panel("partial and impossible", "partition", [[0.6, 0.6, 0.6]], [1, 1, ""]),
    )
    cliques = audit.to_dict()["cliques"]
    assert [clique["impossible_outcome"] for clique in cliques] == [True, False, False, True]
    assert [clique["brier_change"] for clique in cliques] == [pytest.approx(0.09), None, None, None]
    assert [warning[:34] for warning in audit.warnings] == [
        "The recorded outcomes are impossib",
        "The recorded outcomes conflict in ",
        "Only some outcomes are recorded in",
    ]
    assert audit.results.gate.at(0.1).harm_caught is None


def test_too_many_routings_are_sampled_the_same_way_each_time():
    rows = panel("c", "partition", np.random.default_rng(0).dirichlet(np.full(7, 30), 4))
    audit = audit_of(*rows)
    assert "seeded sample of 4,096" in audit.warnings[0]
    assert audit.to_dict() == audit_of(*rows).to_dict()
    assert audit.audited["squared"][0] == pytest.approx(audit.audited["predicted"][0], rel=0.08)


@pytest.mark.parametrize(
    ("rows", "place", "cause"),
    [
        (["c,negation,a,A,0.5,", "c,negation,b,A,35,"], "row 3", "35%"),
        (['c,"implies(a, rian)",a,A,0.5,', "c,,rain,A,0.5,"], "row 2, clique “c”", "Did you mean rain"),
        (["c,partiton,a,A,0.5,", "c,partiton,b,A,0.5,"], "row 2", "Did you mean partition"),
        (["c,negation,a,A,0.5,", "c,same,b,A,0.5,"], "row 3", "“same” here, but “negation” above"),
        (["c,negation,a,A,0.5,"], "row 2", "takes 2 names, not 1.* ask about “a”"),
        (["c,negation,a,A,0.5,", "C,negation,b,A,0.5,"], "row 2", "differ only in case"),
        (["c,negation,a,A,0.5,", "c,,b,A,0.5,", "d,,a,A,0.5,"], "row 4, clique “d”", "no relation"),
        (["c,;,a,A,0.5,"], "row 2", "no relation"),
        (['c,"a or ' + '""\\' * 20_000 + '",a,A,0.5,'], "row 2", "never closed"),
        (["c,negation; same,a,A,0.5,", "c,,b,A,0.5,"], "row 2", "contradict"),
        (["c,negation,a,A,0.5,", "c,negation,b,A,,"], "row 2", "No clique can be audited"),
        (["c,negation,a,A,,", "c,negation,b,A,,"], "row 2", "No clique can be audited"),
        (panel("c", "partition", [[0.1] * 1001]), "row 2", "limit is 1,000"),
        (panel("c", "given(q0, q1, q2); not q2", [[0.1] * 3]), "row 2", "condition in relation 1 can never hold"),
    ],
)
def test_a_fault_names_its_row_and_cause(rows, place, cause):
    with pytest.raises(InputError, match=cause) as caught:
        audit_of(*rows)
    assert caught.value.place.startswith(place)


def test_several_faulty_cliques_are_named_at_once():
    rows = [*panel("a", "partiton", [[0.5, 0.5]]), *panel("b", "", [[0.5]]), *panel("c", "implies", [[0.1] * 3])]
    with pytest.raises(InputError) as caught:
        audit_of(*rows)
    lines = str(caught.value).splitlines()
    assert [line.split(":")[0] for line in lines] == ["row 2, clique “a”", "row 4, clique “b”", "row 5, clique “c”"]
    assert "write ladder(a, b, c)" in lines[2]


@pytest.mark.parametrize("relation", ["partiton", "negation; same", ""])
def test_a_long_list_of_faults_is_cut_short(relation):
    rows = [row for clique in range(30) for row in panel(clique, relation, [[0.5, 0.5]])]
    with pytest.raises(InputError, match="more faults below") as caught:
        audit_of(*panel("fine", "same", [[0, 0]]), *rows)
    assert str(caught.value).count("clique “") == 8


@pytest.mark.parametrize("arrow", ["->", "=>", "→", "⇒"])
def test_a_chain_keeps_its_meaning_and_is_named(arrow):
    answers = [[0.5, 0.4, 0.7]]
    audit = audit_of(
        *panel("grouped", "q0 -> (q1 -> q2)", answers),
        *panel("steps", "q0 -> q1; q1 -> q2", answers),
        *panel("chain", f"q0 -> q2; q0 {arrow} q1 {arrow} q2", answers),
    )
    (warning,) = audit.warnings
    assert audit.audited["incoherent"].tolist() == [0, 1, 0]
    assert "1 clique (“chain”, row 8)" in warning
    assert f"a ladder, where each implies the next, write “(q0 {arrow} q1) and (q1 {arrow} q2)”" in warning


def test_a_question_that_no_relation_mentions_is_named():
    (warning,) = audit_of(*panel("fine", "same", [[0, 0]]), *panel("c", "same(q0, q2)", [[0, 1, 0]])).warnings
    assert "no relation in 1 clique (“c”, row 4)" in warning
    assert "“q1” in “c”" in warning


def test_a_bare_relation_whose_meaning_changes_with_the_order_of_rows_is_named():
    first, second = (panel(clique, "conjunction", [[0.6, 0.4, 0.3]]) for clique in "xy")
    (warning,) = audit_of(*first, *reversed(second)).warnings
    assert "conjunction(q0, q1, q2) in “x”, but as conjunction(q2, q1, q0) in “y”" in warning
    assert not audit_of(*first, second[1], second[0], second[2]).warnings
