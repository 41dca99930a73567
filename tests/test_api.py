"""The public interface, which no later release may break."""

import inspect
import subprocess
import sys
from fractions import Fraction

import pytest

import aggviz

PARAMETERS = {
    "analyse": "scene",
    "example": "name",
    "sweep": "scene x y steps by",
    "design_team": "scene goal",
    "find_counterexample": "claim given dimensions constraints features agents relations near scenes seed",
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
    assert isinstance(analysis, aggviz.Analysis) and isinstance(analysis.scene, aggviz.Scene)
    assert (analysis.rung, analysis.expanding, analysis.close_call) == ("expanding", True, False)
    assert (analysis.warnings, analysis.removable, analysis.verdict) == ([], (), analysis.to_dict()["verdict"])
    assert (team.output, team.support, team.binding, team.violated) == ((half, half, 0), (0, 1), (), ())
    assert (team.feasible, team.elicitable, team.efficiency, team.reward) == (True, False, Fraction(5, 6), None)
    assert team.cheaper == (0, 0, Fraction(5, 6)) and analysis.agents[0].reward[0] == 1
    assert not found.feasibility_expansion and all(found.support_expansion) and not any(found.binding_set_contraction)
    assert analysis.power.possible and len(analysis.power.features) == 2 and sum(analysis.power.direction) == 0
    audit = analysis.coherence
    assert audit.coherent and (audit.residual, audit.exposure) == (0, 0)
    assert audit.quote.tolist() == audit.repaired.tolist() == [0.5, 0.5, 0] and not audit.stakes.any()


@pytest.mark.parametrize(
    ("program", "unwanted"),
    [
        ("import aggviz; aggviz.analyse(aggviz.example())._repr_svg_(); aggviz.sweep", {"streamlit", "plotly"}),
        # Each of these would add about half a second to the launch.
        ("import runpy; runpy.run_path('pages/explore.py')", {"pandas", "scipy"}),
    ],
)
def test_heavy_libraries_load_only_when_needed(program, unwanted, request):
    command = [sys.executable, "-c", f"{program}; import sys; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True, cwd=request.config.rootpath).stdout
    assert "aggviz.analysis" in loaded.split() and not unwanted.intersection(loaded.split())
