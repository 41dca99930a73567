"""Scenes with conditional, unasked or fixed questions: what is shown, and what must not be."""

import sys

import pytest

import aggviz
from aggviz.canvas.export import report_html
from aggviz.canvas.latex.fragment import scene_latex
from aggviz.canvas.walk import walk_steps
from aggviz.coherence.system import build_system
from aggviz.scene import edits
from aggviz.scene.renaming import rename
from tests.coherence.conditionals import knockout
from tests.findings import clean_text
from tests.quote.test_findings import quote_findings, scene_of

SLUMP = scene_of([[0.3, 0.2, 0.9]], ["given(q2, q1, q0)"], [0, 0, 0])
HELD = scene_of([[0.7, 0.6, 0.05]], ["partition(q0, q1, q2)"]) | {"fixed": ["q0"]}
NO_CHANCE = scene_of([[0, 0.7, 0.7]], ["unasked(x)", "given(q1, x, q0)", "given(q2, not x, q0)"])
TWO = scene_of([[0.7, 0.7]], ["unasked(x, y)", "given(q0, x, y)", "given(q1, not x, y)"])


def large_scene():
    names, relations = knockout(4)
    return scene_of([[0.3] * len(names)], relations) | {"dimensions": names}


def test_a_conditional_scene_has_a_repair_and_no_path():
    found = aggviz.analyse(SLUMP).to_dict()["coherence"]
    assert found["repaired"] == pytest.approx([0.270, 0.234, 0.866], abs=5e-4)
    assert (found["path"], found["product"], found["gain"]) == (None, None, pytest.approx(found["residual"] ** 2))


def test_the_slip_names_its_refund_and_each_world_its_gain():
    text = clean_text(quote_findings(SLUMP))
    for phrase in (
        "Refunded unless",
        "q2 0.9 +0.9 q0",
        "(q2: void) 0.00236 0.00686",
        "no polytope, so the repair has no path",
    ):
        assert phrase in text


@pytest.mark.parametrize("scene", [SLUMP, HELD, NO_CHANCE, TWO], ids=["slump", "held", "no chance", "two"])
def test_no_repair_is_called_the_nearest_unless_it_is(scene, tmp_path):
    analysis = aggviz.analyse(scene)
    page = report_html(analysis).split("<body>")[1].split("<script>")[0]
    words = " ".join([page, scene_latex(analysis), *(step.sentence for step in walk_steps(analysis))])
    # The verdict on a scene with fixed answers is about the scene without them.
    assert "nearest" not in (
        words.replace("the nearest that fit together are 0.218 away", "") if scene is HELD else words
    )
    assert "Repair path" not in page
    assert clean_text(quote_findings(scene))
    with pytest.raises(aggviz.InputError, match="no path"):
        analysis.save(tmp_path / "path.gif")


def test_a_clash_under_a_condition_promises_no_sure_profit():
    analysis = aggviz.analyse(NO_CHANCE)
    assert "without any risk of losing" in analysis.verdict
    assert (analysis.coherence.exposure, analysis.coherence.stakes.tolist()) == (0, [0, 1, 1])


def test_an_unasked_event_leaves_a_polytope_and_its_path():
    audit = aggviz.analyse(scene_of([[0.3, 0.5]], ["unasked(x)", "conjunction(q0, x, q1)"], [0, 0])).coherence
    assert audit.path.points[-1] == pytest.approx([0.4, 0.4])
    assert audit.system.counterexample.tolist() == [0, 1]


def test_fixed_answers_follow_their_question_and_may_not_clash():
    scene = aggviz.Scene.from_dict(HELD)
    assert aggviz.analyse(rename(scene, "q0", "home win")).coherence.repaired == pytest.approx([0.7, 0.3, 0])
    assert edits.remove_dimension(scene, 0).fixed is None
    for fixed, cause in ((["q0", "q1"], "“q0” and “q1” clash"), (["q9"], "fixed/0: Unknown name")):
        with pytest.raises(aggviz.InputError, match=cause):
            _ = aggviz.analyse(scene.set("fixed", fixed)).verdict


def test_renaming_or_removing_a_question_called_ladder_spares_the_relation():
    scene = aggviz.Scene.from_dict(scene_of([[0.1] * 3], ["ladder(q1, q2)", "ladder -> q1"]))
    scene = scene.set("dimensions/0", "ladder")
    assert rename(scene, "ladder", "step").relations == ("ladder(q1, q2)", "step -> q1")
    assert edits.remove_dimension(scene, 0).relations == ("ladder(q1, q2)",)


def test_a_ladder_that_loses_a_rung_keeps_the_others():
    scene = edits.remove_dimension(aggviz.example("ladder"), 2)
    assert scene.relations == ('ladder("by March", "by June")',)
    assert edits.remove_dimension(scene, 0).relations == ()


def test_a_scene_with_too_many_worlds_to_list_gets_its_bets():
    audit = aggviz.analyse(large_scene()).coherence
    assert audit.residual <= audit.exposure <= 8 * audit.residual
    assert "too many to list" in str(quote_findings(large_scene()))


def test_without_the_solver_such_a_scene_asks_for_the_app(monkeypatch):
    build_system.cache_clear()
    monkeypatch.setitem(sys.modules, "aggviz.coherence.integer_program", None)
    with pytest.raises(aggviz.InputError, match="needs the aggviz app"):
        aggviz.analyse(large_scene())
