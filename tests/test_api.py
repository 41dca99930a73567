"""The public interface, which no later release may break."""

import errno
import inspect
import pickle
import re
import subprocess
import sys
from fractions import Fraction
from importlib import metadata
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import aggviz
from aggviz.cli import main

EXAMPLES = Path(__file__).parents[1] / "examples"
SCENE_FILE = EXAMPLES / "scene.json"
PARAMETERS = {
    "analyse": "scene",
    "example": "name",
    "explore": "scene",
    "sweep": "scene x y steps by",
    "design_team": "scene goal",
    "find_counterexample": "claim given dimensions constraints features agents relations near scenes seed",
    "study_forecasts": "table columns score fixed",
    "repair": "probabilities relations score fixed",
    "study_teams": "table columns kind extract median now then cost model",
    "study_measured": "table columns ignore",
}


@pytest.mark.parametrize("name", PARAMETERS)
def test_functions_keep_their_parameters(name):
    promised = PARAMETERS[name].split()
    assert list(inspect.signature(getattr(aggviz, name)).parameters)[: len(promised)] == promised


def test_the_public_names():
    assert set(aggviz.__all__) == {*PARAMETERS, "Analysis", "InputError", "Scene"}


def test_an_analysis_has_the_documented_attributes():
    analysis = aggviz.analyse(aggviz.example("support-expansion").set("relations", []))
    half, team, found = Fraction(1, 2), analysis.aggregate, analysis.mechanisms
    assert isinstance(analysis, aggviz.Analysis)
    assert isinstance(analysis.scene, aggviz.Scene)
    assert (analysis.rung, analysis.expanding, analysis.close_call) == ("expanding", True, False)
    assert (analysis.warnings, analysis.removable, analysis.verdict) == ([], (), analysis.to_dict()["verdict"])
    assert (team.output, team.support, team.binding, team.violated) == ((half, half, 0), (0, 1), (), ())
    assert (team.feasible, team.elicitable, team.efficiency, team.reward) == (True, False, Fraction(5, 6), None)
    assert team.cheaper == (0, 0, Fraction(5, 6))
    assert analysis.agents[0].reward[0] == 1
    assert not found.feasibility_expansion
    assert all(found.support_expansion)
    assert not any(found.binding_set_contraction)
    assert analysis.power.possible
    assert len(analysis.power.features) == 2
    assert sum(analysis.power.direction) == 0
    audit = analysis.coherence
    assert audit.coherent
    assert (audit.residual, audit.exposure) == (0, 0)
    assert audit.quote.tolist() == audit.repaired.tolist() == [0.5, 0.5, 0]
    assert not audit.stakes.any()


@pytest.mark.parametrize(
    ("program", "unwanted"),
    [
        (
            "import aggviz; aggviz.analyse(aggviz.example())._repr_svg_(); aggviz.sweep",
            {"streamlit", "plotly", "PIL", "vl_convert"},
        ),
        # Each of these would add about half a second to the launch.
        ("import runpy; runpy.run_path('pages/explore.py')", {"pandas", "scipy", "vl_convert"}),
    ],
)
def test_heavy_libraries_load_only_when_needed(program, unwanted, request):
    command = [sys.executable, "-c", f"{program}; import sys; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True, cwd=request.config.rootpath).stdout
    assert "aggviz.analysis" in loaded.split()
    assert not unwanted.intersection(loaded.split())


def test_a_tables_refusal_does_not_wait_for_scipy():
    program = "import sys, aggviz.cli.teams, aggviz.cli.forecasts; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert not {"scipy", "bs4"}.intersection(loaded.split())


def test_the_version_is_the_installed_one_and_the_commands():
    assert aggviz.__version__ == metadata.version("aggviz")
    assert CliRunner().invoke(main, ["--version"]).stdout.split()[-1] == aggviz.__version__


@pytest.mark.parametrize("name", ["scene.html", "scene.SVG"])
def test_an_analysis_saves_what_the_command_exports(name, tmp_path):
    aggviz.analyse(SCENE_FILE).save(str(tmp_path / name))
    CliRunner().invoke(main, ["export", str(SCENE_FILE), "-o", str(tmp_path / f"exported-{name}")])
    assert (tmp_path / name).read_bytes() == (tmp_path / f"exported-{name}").read_bytes()


def test_a_claims_function_gets_a_whole_analysis():
    def says_nothing_new(analysis):
        assert isinstance(analysis, aggviz.Analysis)
        return "adds nothing new" in analysis.to_dict()["verdict"]

    trial = aggviz.find_counterexample(says_nothing_new, given=lambda analysis: not analysis.warnings)
    assert "adds nothing new" not in aggviz.analyse(trial.counterexample).verdict
    assert "if the given function holds, then “says_nothing_new” holds" in trial.counterexample.note


def test_a_claims_functions_share_one_analysis_of_each_scene():
    given_to_condition, given_to_claim = [], []

    def condition(analysis):
        given_to_condition.append(analysis)
        return True

    def claim(analysis):
        given_to_claim.append(analysis)
        return True

    aggviz.find_counterexample(claim, given=condition, scenes=10)
    assert given_to_claim
    assert set(map(id, given_to_claim)) <= set(map(id, given_to_condition))


def test_counts_may_be_numpys():
    two, scene = np.int64(2), aggviz.example("parameters")
    assert aggviz.sweep(scene, ("q", np.float32(0), two), steps=two * 3).stretches[-1].high == 2
    assert aggviz.design_team(scene, np.array([1, 0, 0])).teams
    found = aggviz.find_counterexample("expanding", dimensions=two, agents=(two, two), scenes=two, seed=two)
    assert len(found.counterexample.dimensions) == 2


@pytest.mark.parametrize(
    "call",
    [
        lambda scene: aggviz.analyse(None),
        lambda scene: aggviz.analyse("a\0b"),
        lambda scene: aggviz.Analysis([]),
        lambda scene: aggviz.example(["opener"]),
        lambda scene: scene.get(0),
        lambda scene: scene.set(None, 1),
        lambda scene: aggviz.analyse(scene).save("scene.eps"),
        lambda scene: aggviz.analyse(scene).save(None),
        lambda scene: aggviz.analyse(scene).save("absent/scene.svg"),
        lambda scene: aggviz.study_measured(EXAMPLES / "measured.csv").save("report.csv"),
        lambda scene: aggviz.study_teams(EXAMPLES / "estimates.csv", median="no"),
        lambda scene: aggviz.sweep(scene, "features/0/2", by=3),
        lambda scene: aggviz.sweep(scene, None),
        lambda scene: aggviz.design_team(scene, 5),
        lambda scene: aggviz.find_counterexample(3),
        lambda scene: aggviz.find_counterexample("expanding", seed=[]),
        lambda scene: aggviz.find_counterexample("expanding", agents="two"),
    ],
)
def test_bad_arguments_raise_our_error_and_write_nothing(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(aggviz.InputError):
        call(aggviz.example())
    assert list(tmp_path.iterdir()) == []


def test_a_missing_file_is_our_error_and_still_pythons(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"absent\.json") as caught:
        aggviz.analyse(tmp_path / "absent.json")
    assert isinstance(caught.value, aggviz.InputError)
    assert caught.value.errno == errno.ENOENT
    assert pickle.loads(pickle.dumps(caught.value)).place == str(tmp_path / "absent.json")


def test_every_public_object_shows_itself_in_one_short_line():
    scene = aggviz.example()
    analysis, sweep = aggviz.analyse(scene), aggviz.sweep(aggviz.example("parameters"), ("q", 0, 1.5))
    large = scene.set("title", "a long\ntitle " * 999)
    refused = aggviz.example("two-parties").set("agents/0/output", [5000, 0])
    objects = {
        "3 dimensions, 2 agents, intersection": scene,
        "“a long title a long": large,
        "The team reaches what no single agent can": analysis,
        "above the limit": aggviz.analyse(refused),
        "output (0, 0, 1), not feasible": analysis.aggregate,
        "output (1, 0, 1), elicitable": analysis.agents[0],
        "feasibility_expansion": analysis.mechanisms,
        "possible": analysis.power,
        "3 questions, not coherent, residual 0.816": analysis.coherence,
        "parameters/q": sweep,
        "expanding on (1/2, 1]": sweep.stretches[1],
        "goal (0, 0, 1), intersection (2 agents)": aggviz.design_team(scene, [0, 0, 1]),
        "x ≤ 0": aggviz.design_team(scene, [0, 0, 1]).barrier,
        "no elicitable output covers the goal": aggviz.design_team(
            aggviz.example("support-expansion"), [1, 1, 0]
        ).overshoot,
        "Refuted": aggviz.find_counterexample("expanding"),
        "cannot all be right 62% of the time": aggviz.study_forecasts(EXAMPLES / "forecasts.csv"),
        "going from 1 agent to 12": aggviz.study_teams(EXAMPLES / "estimates.csv"),
        "The aggregate reached something": aggviz.study_measured(EXAMPLES / "measured.csv"),
    }
    for words, shown in objects.items():
        assert words in repr(shown)
        assert re.fullmatch(r"<\w+: .{1,130}>", repr(shown))
