import pytest
from hypothesis import given

from aggviz import InputError, Scene, analyse, example
from aggviz.scene import edits
from aggviz.scene.files import read_scene, write_scene
from aggviz.scene.gallery import gallery
from aggviz.scene.links import pack, unpack
from aggviz.scene.renaming import rename
from tests.known import CASES
from tests.strategies import scenes


def test_files_and_links_keep_what_was_written():
    for case in CASES.values():
        scene = Scene.from_dict(case["scene"])
        assert read_scene(write_scene(scene)).to_dict() == unpack(pack(scene)).to_dict() == case["scene"]


def test_the_gallery_covers_every_rung_and_each_mechanism_alone():
    analyses = [analyse(scene) for scene in gallery().values()]
    assert len({analysis.rung for analysis in analyses} - {None}) == 5
    found = [analysis.mechanisms for analysis in analyses if analysis.expanding]
    kinds = {(m.feasibility_expansion, all(m.support_expansion), all(m.binding_set_contraction)) for m in found}
    assert kinds >= {(True, False, False), (False, True, False), (False, False, True)}


@given(scenes(rewards=("linear",)))
def test_every_structural_edit_leaves_a_valid_scene(written):
    analysis = analyse(written)
    scene = analysis.scene
    edited = [edits.add_dimension(scene), edits.add_feature(scene), edits.add_agent(scene), edits.add_parameter(scene)]
    edited += [edits.remove_dimension(scene, 0), edits.remove_feature(scene, 0, analysis.outputs)]
    if len(scene.agents) > 1:
        edited.append(edits.remove_agent(scene, 0))
    edited += [edits.set_rule(scene, rule, analysis.team_output) for rule in ("owner", "point", "addition")]
    assert all(analyse(each).verdict for each in edited)
    pinned = analyse(edits.pin(scene, 0, analysis.outputs[0]))
    no_warnings = {"warnings": []}
    assert pinned.to_dict() | no_warnings == analysis.to_dict() | no_warnings


def test_removing_a_dimension_keeps_what_the_walls_say_of_the_others():
    scene = edits.remove_dimension(example(), 1)
    assert scene.constraints == ("blockchain <= cryptography",)
    assert scene.relations == ("implies(blockchain, cryptography)",)
    assert scene.features == ((1, 2), (0, 2))


def test_one_wall_of_a_chain_is_rewritten_alone():
    scene = Scene.from_dict(CASES["chain-and-equality"]["scene"])
    assert edits.flip_wall(scene, 1).constraints == ("x1 <= x2", "2 x3 <= x2", "x1 = x4")
    assert edits.replace_wall(scene, 3, None).constraints == ("x1 <= x2 ≤ 2x3", "x1 <= x4")


def test_renaming_reaches_every_use_and_changes_no_verdict():
    scene = Scene.from_dict(CASES["parameters"]["scene"] | {"title": "q and x1", "relations": ["x1 -> x2"]})
    renamed = rename(rename(scene, "q", "the share"), "x1", "or")
    assert renamed.constraints == ('x3 <= "the share"*("or" + x2)',)
    assert renamed.relations == ('"or" -> x2',)
    assert renamed.aggregation.weights == ('"the share"', '1 - "the share"')
    assert renamed.title == "q and x1"
    assert analyse(renamed).to_dict()["aggregate"] == analyse(scene).to_dict()["aggregate"]
    with pytest.raises(InputError, match="already"):
        rename(scene, "x1", "q")


def test_a_parameter_in_use_cannot_be_removed():
    with pytest.raises(InputError, match="still in use"):
        edits.remove_parameter(example("parameters"), "q")
