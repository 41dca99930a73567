import json

import numpy as np
import pytest
from click.testing import CliRunner

from aggviz import analyse
from aggviz.cli import main
from tests.known import CASES, assert_certificates, assert_holds


@pytest.mark.parametrize("name", CASES)
def test_check_agrees_with_the_known_answer(name, tmp_path):
    case, file = CASES[name], tmp_path / "scene.json"
    file.write_text(json.dumps(case["scene"]))
    result = json.loads(CliRunner().invoke(main, ["check", "--json", str(file)], catch_exceptions=False).stdout)
    assert_holds(result, case["expect"])
    assert not result["close_call"]
    coherence = result["coherence"]
    if coherence:
        begins = case.get("path_begins", [coherence["quote"]])
        assert np.allclose(coherence["path"][: len(begins)], begins)
        assert np.allclose(coherence["path"][-1], coherence["repaired"])
    if result["rung"]:
        resolved = analyse(file).resolved
        assert_certificates(result, resolved.walls, resolved.features)


@pytest.mark.parametrize(
    "name", [name for name, case in CASES.items() if case["expect"].get("power", {}).get("possible")]
)
def test_witness_features_make_the_outputs_expanding(name):
    scene = CASES[name]["scene"]
    result = analyse(scene).to_dict()
    pinned = [{"output": agent["output"]} for agent in result["agents"]]
    assert analyse({**scene, "agents": pinned, "features": result["power"]["features"]}).expanding
