import base64
import json
import zlib

import pytest
from click.testing import CliRunner

from aggviz import InputError, analyse, example
from aggviz.cli import main
from aggviz.scene.files import read_scene
from aggviz.scene.links import pack, unpack

GOOD = {**example().to_dict(), "dimensions": ["a", "b", "c"], "constraints": ["c <= a + b"], "relations": []}


def names(count):
    return [f"x{i}" for i in range(count)]


@pytest.mark.parametrize(
    ("change", "place", "words"),
    [
        ({"version": 2, "new": 1}, "version", "newer format"),
        ({"version": None}, "version", '"version": 1'),
        ({"contraints": []}, "contraints", "nearest known name is “constraints”"),
        ({"weigths": [1]}, "weigths", "nearest known name is “agents”"),
        ({"rule": "addition"}, "rule", "does not belong here"),
        ({"agents": [{"wieghts": [1, 0]}]}, "agents/0/wieghts", "“weights”"),
        ({"parameters": {"q": {"value": 1, "maximum": 2}}}, "parameters/q/maximum", "“max”"),
        ({"dimensions": ["a", "a", "c"]}, "dimensions/1", "Rename"),
        ({"constraints": ["a <= b", "a <= + "]}, "constraints/1", "ends too soon"),
        ({"constraints": ["a <= 0,5 b"]}, "constraints/0", "decimals with a point"),
        ({"constraints": ["a <= bb"]}, "constraints/0", "Did you mean b?"),
        ({"constraints": ["a <= 1"]}, "constraints/0", "a cone has none"),
        ({"constraints": ["a < b"]}, "constraints/0", "Write <="),
        ({"constraints": ["a * b <= c"]}, "constraints/0", "linear"),
        ({"constraints": ["a + b"]}, "constraints/0", "compares two sides"),
        ({"constraints": ["a <= a"]}, "constraints/0", "Every coefficient is zero"),
        ({"constraints": [[0, 0, 0]]}, "constraints/0", "Every coefficient is zero"),
        ({"constraints": [[1, -1]]}, "constraints/0", "must be 3"),
        ({"constraints": ["__import__('os') <= a"]}, "constraints/0", "Unexpected"),
        ({"constraints": ["(" * 5000]}, "constraints/0", "limit of 2,000"),
        ({"constraints": ["a <= 1e999999999 b"]}, "constraints/0", "past the limit"),
        ({"constraints": ["a <= " + "1e90 * " * 99 + "b"]}, "constraints/0", "past the limit"),
        ({"constraints": ["a = b"] * 13}, "constraints", "24 constraints"),
        ({"features": [[1, 0, 2], [0, -1, 2]]}, "features/1/1", "negative"),
        ({"features": [[1, 0, 2], [0, 0, 0]]}, "features/1", "all zero"),
        ({"features": [[1, 0, float("nan")], [0, 1, 2]]}, "features/0/2", "finite"),
        ({"features": [[1, 0, float("inf")], [0, 1, 2]]}, "features/0/2", "finite"),
        ({"features": [[1, 0, "1/0"], [0, 1, 2]]}, "features/0/2", "divides by zero"),
        ({"features": [[1, 0, True], [0, 1, 2]]}, "features/0/2", "Write a number"),
        ({"features": [[1, 0, 1]] * 9}, "features", "limit with features is 8"),
        ({"dimensions": names(9)}, "dimensions", "limit with features is 8"),
        ({"dimensions": names(7), "constraints": ["x1 <= x2"] * 13}, "constraints", "12 constraints"),
        ({"dimensions": names(201), "features": None}, "dimensions", "without features is 200"),
        ({"agents": [{"weights": [1, 0]}] * 9}, "agents", "limit with features is 8"),
        ({"agents": []}, "agents", "at least one"),
        ({"agents": [{}]}, "agents/0", "weights, or a pinned output"),
        ({"agents": [{"weights": [0, 0]}]}, "agents/0/weights", "all zero"),
        ({"agents": [{"weights": [1, 0], "budget": -1}]}, "agents/0/budget", "negative"),
        ({"agents": [{"weights": [1, 0], "output": [1, 0, 0]}]}, "agents/0", "pinned"),
        ({"aggregation": {"rule": "mean"}}, "aggregation/rule", "'addition'"),
        ({"aggregation": {"rule": "owner"}}, "aggregation/owners", "needs"),
        ({"aggregation": {"rule": "owner", "owners": [0, 1, 2]}}, "aggregation/owners/2", "0 to 1"),
        ({"aggregation": {"rule": "median", "weights": [1, 1]}}, "aggregation/weights", "Only the addition"),
        ({"parameters": {"a": 1}}, "parameters/a", "also a dimension"),
        ({"relations": ["same(a, d)"]}, "relations/0", "Unknown name d"),
        ({"relations": ["same(a, b)", "a or c", "negation(a, b)"]}, "relations", ": same(a, b); negation(a, b)."),
        ({"agents": [{"weights": [1, 0], "budget": 5000}]}, "relations", "1,000"),
        ({"relations": ["a or b"] * 2001}, "relations", "2,000"),
        ({"features": None, "agents": [{"output": [f"{k}" + "+0" * 900] * 3} for k in range(30)]}, "", "50,000"),
        ({"note": "x" * 2**20}, "", "1 MB"),
    ],
)
def test_bad_scenes_name_the_place_and_the_cause(change, place, words):
    with pytest.raises(InputError) as caught:
        analyse(GOOD | change).to_dict()
    assert caught.value.place == place
    assert words in caught.value.cause


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b'{"version": 1,}', "Remove the comma"),
        (b"{'version': 1}", "double quotes"),
        (b'{"version": 1, "version": 1}', "twice"),
        (b"```json\n{}\n```", "backticks"),
        (b"[1]", "one JSON object"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * (2**20 + 1), "1 MB"),
        ('{"title": "café"}'.encode("cp1252"), "UTF-8"),
        (json.dumps(GOOD).replace('"budget": 2', '"budget": 1e-999').encode(), "past the limit"),
        (json.dumps(GOOD).replace('"budget": 2', '"budget": ' + "9" * 9999).encode(), "finite"),
        (b"<!doctype html><p>" + b"A table. " * 200_000, "holds no scene"),
        (b'\xef\xbb\xbf<svg xmlns="http://www.w3.org/2000/svg"/>', "holds no scene"),
        (b'{"version": 1, "title": "Talk", "steps": []}', "on the Learn page"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files(content, words):
    with pytest.raises(InputError, match=words):
        analyse(read_scene(content))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(encoding):
    scene = GOOD | {"title": "café ≤ 深度"}
    text = json.dumps(scene, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert read_scene(text.encode(encoding)).to_dict() == scene


def test_a_report_that_an_editor_has_tidied_opens():
    report = f'<html>\n<script\n  id="aggviz-scene"\n  type="application/json"\n>\n{json.dumps(GOOD)}\n</script>'
    assert read_scene(report.encode()).to_dict() == GOOD


@pytest.mark.parametrize("packed", [pack(example())[:-9], pack(example())[5:], "", "é", "!!!"])
def test_damaged_links(packed):
    with pytest.raises(InputError, match="damaged"):
        unpack(packed)


def test_a_link_is_not_unpacked_past_the_limit():
    with pytest.raises(InputError, match="1 MB"):
        unpack(base64.urlsafe_b64encode(zlib.compress(b" " * 30_000_000)).decode())


def test_check_reports_a_bad_file_and_still_does_the_good_one(tmp_path):
    bad = tmp_path / "bad.json"
    bad.write_text(json.dumps(GOOD | {"constraints": ["a <= 1"]}))
    good = tmp_path / "good.json"
    good.write_text(json.dumps(GOOD))
    result = CliRunner().invoke(main, ["check", "--json", str(bad), str(tmp_path / "absent.json"), str(good)])
    assert result.exit_code == 2
    assert json.loads(result.stdout)["rung"] == "expanding"
    assert f"{bad}: constraints/0: A constraint cannot" in result.stderr
    assert "absent.json: No such" in result.stderr


def test_brackets_within_text_are_no_nesting():
    note = '[{\\"' * 300
    assert read_scene(json.dumps(GOOD | {"note": note})).note == note
