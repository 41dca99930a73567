import json

import pytest
from click.testing import CliRunner

from aggviz import analyse, example
from aggviz.analysis.doubts import relation_warnings
from aggviz.cli import main
from aggviz.scene.gallery import gallery


def scene_of(quote, *relations, owners=None):
    return {
        "version": 1,
        "dimensions": ["a", "b", "c"],
        "agents": [{"output": quote}] * 3,
        "aggregation": {"rule": "owner", "owners": owners} if owners else {"rule": "addition"},
        "relations": list(relations),
    }


def checked(scene, folder, *options):
    file = folder / "scene.json"
    file.write_text(json.dumps(scene))
    return CliRunner().invoke(main, ["check", str(file), *options]).stdout


def test_a_chain_keeps_its_meaning_and_warns_in_every_form(tmp_path):
    scene = scene_of([0.5, 0.4, 0.7], "a -> b -> c")
    analysis = analyse(scene)
    (warning,) = analysis.warnings
    assert analysis.coherence.coherent
    assert "If you meant a ladder" in warning
    assert "as written" in analysis.verdict
    assert json.loads(checked(scene, tmp_path, "--json"))["warnings"] == [warning]
    assert f"Warning: {warning}" in checked(scene, tmp_path)
    analysis.save(tmp_path / "report.html")
    assert "If you meant a ladder" in (tmp_path / "report.html").read_text()

    ladder = analyse(scene_of([0.5, 0.4, 0.7], "(a -> b) and (b -> c)"))
    assert ladder.coherence.repaired == pytest.approx([0.45, 0.45, 0.7])
    assert not ladder.warnings


def test_a_chain_warns_beside_features_too():
    scene = example("support-expansion").set("dimensions", ["a", "b", "c"])
    assert "ladder" in analyse(scene.set("relations", ["a => b => c"])).warnings[0]


@pytest.mark.parametrize("owners", [None, [0, 1, 2], [0, 0, 0]])
def test_percentages_without_their_sign_never_fit(owners):
    analysis = analyse(scene_of([60, 50, 20], "implies(b, a)", "implies(c, b)", owners=owners))
    assert "cannot all be right" in analysis.verdict
    assert "agent 1 gives “a” 60, which is above 1" in analysis.warnings[0]


def test_figures_after_a_local_repair_say_so(tmp_path):
    text = checked(scene_of([0.9, 0.9, 0.1], "negation(a, b)", "same(b, c)", owners=[0, 0, 1]), tmp_path)
    assert "even after each agent’s local repair" in text
    assert "As given (0.9, 0.9, 0.1)" in text
    assert "local repair (0.5, 0.5, 0.1)" in text
    assert analyse(scene_of([0.9, 0.9, 0], "negation(a, b)", owners=[0, 0, 1])).verdict.startswith("As given")


@pytest.mark.parametrize("name", gallery())
def test_the_gallery_raises_no_doubt(name):
    assert not relation_warnings(analyse(example(name)))
