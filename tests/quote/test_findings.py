import numpy as np
import pytest

from aggviz import analyse, example
from aggviz.notation.relations import write_relation
from aggviz.quote import bets, findings
from aggviz.quote.scenes import probabilities_only, with_quote
from aggviz.report.findings import Findings, Section
from aggviz.scene.gallery import gallery
from tests.findings import clean_text


def scene_of(outputs, relations, owners=None):
    return {
        "version": 1,
        "dimensions": [f"q{index}" for index in range(len(outputs[0]))],
        "agents": [{"output": output} for output in outputs],
        "aggregation": {"rule": "owner", "owners": owners} if owners else {"rule": "addition"},
        "relations": relations,
    }


def quote_findings(source):
    analysis = analyse(source)
    scene, audit = analysis.scene, analysis.coherence
    sections = [
        Section("Repair", listings=[findings.quote_listing(scene, audit), findings.blame_listing(scene, audit)]),
        findings.path_section(scene, audit, with_alternation=True),
        findings.dichotomy_section(scene, audit.system),
        bets.betting_section(scene, audit),
        bets.accuracy_section(scene, audit),
        findings.averaging_section(scene, audit.system, np.array(analysis.outputs, dtype=float)),
    ]
    return Findings("", "", "", sections=sections)


@pytest.mark.parametrize("name", [name for name, scene in gallery().items() if scene.relations is not None])
def test_each_example_has_a_slip_exactly_when_it_is_incoherent(name):
    has_slip = "The slip" in clean_text(quote_findings(example(name)))
    incoherent = not analyse(example(name)).coherence.coherent
    assert has_slip == incoherent


def test_two_parties_are_explained_in_full():
    text = clean_text(quote_findings(scene_of([[0.6, 0.4], [0.4, 0.6]], ["negation(q0, q1)"], [0, 1])))
    for phrase in (
        "Sell 1 q0 0.6 +0.6 Sell 1 q1 0.6 +0.6",
        "wins at least 0.2 whatever happens",
        "by at least 0.02, and so the Brier score, which is the mean, by 0.01",
        "leaves a residual of 0.141; averaging leaves 0.",
        "Local coherence is not enough",
    ):
        assert phrase in text


@pytest.mark.parametrize(
    ("quote", "relations", "phrase"),
    [
        ([0.9, 0.6, 0.8], ["exclusive(q0, q1)", "exclusive(q1, q2)"], "fits, but is not the nearest"),
        ([0.5] * 3, ["exclusive(q0, q1)", "exclusive(q1, q2)", "exclusive(q0, q2)"], "still does not fit"),
        ([0.5] * 3, ["exclusive(q0, q1)", "exclusive(q1, q2)", "exclusive(q0, q2)"], "fail only together"),
        ([3], [], "A probability is at most 1 2"),
        ([0.25] * 200, [], "No set of bets wins"),
        (np.linspace(1, 0, 60).tolist(), [f"q{i} -> q{i + 1}" for i in range(59)], "the last step is a jump"),
    ],
)
def test_the_words_follow_the_case(quote, relations, phrase):
    assert phrase in clean_text(quote_findings(scene_of([quote], relations)))


@pytest.mark.parametrize("name", ["opener", "conjunction-fallacy"])
def test_a_loaded_counterexample_is_locally_coherent_and_globally_not(name):
    scene = example(name).set("aggregation", {"rule": "owner", "owners": [0, 0, 1]})
    analysis = analyse(scene)
    audit = analyse(with_quote(analysis, analysis.system.counterexample)).coherence
    assert audit.quote.tolist() == audit.assembled.tolist() == analysis.system.counterexample.tolist()
    assert audit.residual > 0.5


def test_dropping_the_features_keeps_the_audit():
    analysis = analyse(example("opener"))
    bare = probabilities_only(analysis)
    assert bare.rung is None
    assert bare.coherence.residual == analysis.coherence.residual


def test_long_questions_are_told_apart_by_what_differs():
    names = [f"the largest offering of the year is by {who}" for who in ("a chip maker", "a bank")]
    scene = scene_of([[0.9, 0.9]], [write_relation("partition", names)]) | {"dimensions": names}
    text = clean_text(quote_findings(scene))
    assert "…chip maker only" in text
    assert "…bank only" in text
