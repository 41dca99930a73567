"""The manual's examples run, and its links lead somewhere."""

import json
import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from aggviz import analyse
from aggviz.cli import main
from aggviz.lessons.files import read_lesson
from aggviz.lessons.validation import checked_start

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, *languages):
    return re.findall(rf"^```(?:{'|'.join(languages)})\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def pages_with(*languages):
    return pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, *languages)], ids=lambda p: p.name)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pages_with("python")
def test_python_examples_run(page, scratch):
    script = scratch / "example.py"
    script.write_text("\n".join(blocks(page, "python")), encoding="utf-8")
    assert "aggviz" in runpy.run_path(str(script))


@pages_with("sh", "console")
def test_commands_run(page, scratch):
    for line in "".join(blocks(page, "sh", "console")).splitlines():
        program, *arguments = shlex.split(line, comments=True)
        result = CliRunner().invoke(main, arguments)
        assert (program, result.exit_code) == ("aggviz", 0), line
        assert result.stdout, line


@pages_with("json")
def test_sample_files_open(page):
    for text in blocks(page, "json"):
        written = json.loads(text)
        if "steps" in written:
            assert [checked_start(step) for step in read_lesson(text).steps]
        else:
            assert analyse(written).verdict


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
