"""The Python of a published page, with the modules that it is given, finds and draws what CPython does."""

import json
import shutil
from base64 import b64encode

import pytest

from aggviz.drawing.assets import web_source
from aggviz.publish import assets, pins
from aggviz.scene.gallery import gallery
from tests.known import CASES, assert_holds

GALLERY = {f"gallery {name}": scene.to_dict() for name, scene in gallery().items()}
SCENES = GALLERY | {name: case["scene"] for name, case in CASES.items()}
OPENER = GALLERY["gallery opener"]
BAD = {
    "deep lists": "[" * 100_000,
    "deep objects": '{"a":' * 50_000,
    "deep wall": OPENER | {"constraints": ["(" * 5000 + "blockchain" + ")" * 5000 + " <= systems"]},
    "deep relation": OPENER | {"relations": ["not " * 5000 + "blockchain"]},
    "misspelt name": OPENER | {"constraints": ["blokchain ≤ systems"]},
    "misspelt field": OPENER | {"agents": [{"wieghts": [1, 0]}]},
    "not JSON": "{'version': 1}",
}
# Both Pythons run this. It also saves each export, which must not need a module that was left out.
PROGRAM = """
import json, re
from html import unescape
from aggviz.analysis.as_json import check_json
from aggviz.canvas.export import boards_svg, report_html
from aggviz.canvas.walk import walk_steps
from aggviz.canvas.view import View
from aggviz.canvas.workspace import Workspace
from aggviz.errors import InputError
from aggviz.scene.files import read_scene

def findings(written):
    text = written if isinstance(written, str) else json.dumps(written)
    try:
        analysis = Workspace(read_scene(text.encode("utf-16"))).analysis
    except InputError as error:
        return {"refusal": str(error)}
    report = report_html(analysis, View(hidden=frozenset()))
    prose = re.sub(r"<svg.*?</svg>|<[^>]*>", " ", report.partition("<main")[2].partition("</main>")[0])
    extras = {"words": unescape(prose).split(), "walk": len(walk_steps(analysis)), "svg": boards_svg(analysis)[:4]}
    return check_json(analysis) | extras

def all_findings(scenes):
    return json.dumps({name: findings(written) for name, written in json.loads(scenes).items()})
"""
_WORKER = """
self.onmessage = async ({ data: { files, abi, program, scenes } }) => {
  try {
    const python = await startPython(files, abi);
    python.runPython(program);
    self.postMessage(python.globals.get("all_findings")(scenes));
  } catch (error) {
    self.postMessage(JSON.stringify({ fault: String(error) }));
  }
};"""
_RUN = """async ({ source, files, ...job }) => {
  for (const name in files) files[name] = await (await fetch(`data:;base64,${files[name]}`)).arrayBuffer();
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" });
  worker.postMessage({ files, ...job });
  return new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
}"""


def assert_same_in_browser(page, scenes):
    files = {name: b64encode(data).decode() for name, data in assets.runtime_assets(print).files.items()}
    source = web_source("aggviz.publish", "python.js") + _WORKER
    job = {"source": source, "files": files, "abi": pins.ABI, "program": PROGRAM, "scenes": json.dumps(scenes)}
    found = json.loads(page.evaluate(_RUN, job))
    assert found.keys() == scenes.keys(), found.get("fault")
    here = {}
    exec(PROGRAM, here)
    assert_holds(found, json.loads(here["all_findings"](json.dumps(scenes))))
    return found


def test_every_gallery_scene_case_and_refusal(page):
    found = assert_same_in_browser(page, SCENES | BAD)
    assert {name for name in found if "refusal" in found[name]} == BAD.keys()
    for name, case in CASES.items():
        assert_holds(found[name], case["expect"], name)
    assert found["gallery late-flight"]["coherence"]["exposure"] == pytest.approx(0.9)


def test_a_page_made_without_node(page, monkeypatch, tmp_path):
    assets.runtime_files(print)
    monkeypatch.setattr(assets, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(shutil, "which", lambda program: None)
    assert_same_in_browser(page, GALLERY)
