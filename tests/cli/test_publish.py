import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from aggviz import analyse, example
from aggviz.cli import main
from tests.lessons.samples import HOMEWORK


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("tied-edge", "two-parties"):
        Path(f"{name}.json").write_text(json.dumps(example(name).to_dict()))


def publish(*arguments, **options):
    return CliRunner().invoke(main, ["publish", *arguments], catch_exceptions=False, **options)


def test_a_page_opens_again_as_its_first_scene_and_carries_its_licences():
    piped = Path("two-parties.json").read_text()
    assert publish("-", "tied-edge.json", "-o", "Page.HTML", input=piped).stdout == "Wrote Page.HTML\n"
    assert analyse("Page.HTML").scene == example("two-parties")
    page = Path("Page.HTML").read_text(encoding="utf-8")
    for notice in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "NumPy Developers", "Pydantic", "Erez"):
        assert notice in page


def test_a_task_with_nothing_to_drag_is_published_with_a_warning():
    Path("lesson.json").write_text(HOMEWORK.read_text().replace('["rewards"]', "[]"))
    result = publish("lesson.json", "-o", "page.html")
    assert result.exit_code == 0
    assert "Warning: step 3 “Two specialists”: This task has nothing to drag" in result.stderr


def test_a_folder_is_published_again_without_touching_other_files():
    assert publish("tied-edge.json", "-o", "site").exit_code == 0
    files = set(Path("site").rglob("*"))
    assert sum(file.stat().st_size for file in files) < 10_000_000
    Path("site/aggviz-runtime/outdated.bin").touch()
    Path("site/notes.bin").touch()
    assert publish("two-parties.json", "-o", "site/").exit_code == 0
    assert set(Path("site").rglob("*")) == files | {Path("site/notes.bin")}
    assert analyse("site/index.html").scene == example("two-parties")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (
            "missing.json tied-edge.json bad.json -o out",
            "missing.json: No such file or directory\nbad.json: constraints",
        ),
        ("tied-edge.json index.html -o index.html", "would overwrite the input"),
        ("index.html -o .", "would overwrite the input"),
        ("-o .", "aggviz did not publish this page"),
        ("-o bad.json", "This is a file"),
        ("tied-edge.json --homework -o out", "takes one lesson file"),
        ("--homework -o out", "takes one lesson file"),
        ("words.json --homework -o out", "nothing to hand in"),
        ("unfinished.json -o out", "step 2 “Which?”, predict/answer: The question has no right answer"),
        ("-o -", "cannot write to standard output"),
        ("-o nowhere/page.html", "was not written"),
        ("-o bad.json/site", "was not made"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(arguments, cause):
    Path("bad.json").write_text(json.dumps(example().to_dict() | {"constraints": ["x <="]}))
    Path("index.html").write_text("My course")
    Path("words.json").write_text('{"version": 2, "title": "t", "steps": [{"title": "Words"}]}')
    Path("unfinished.json").write_text(HOMEWORK.read_text().replace('"answer": 1, ', ""))
    before = {file: file.read_bytes() for file in Path().iterdir()}
    result = publish(*arguments.split())
    assert result.exit_code == 2
    assert cause in result.stderr
    assert {file: file.read_bytes() for file in Path().iterdir()} == before
