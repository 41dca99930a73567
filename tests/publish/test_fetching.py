"""Getting the runtime. Every route but the first use's own is a local stand-in."""

import os
import re
import shutil
from pathlib import Path, PurePosixPath

import pytest
from click.testing import CliRunner

from aggviz.cli import main
from aggviz.publish import fetching, pins
from tests.browser.harness import ROOT, static_site

LARK = next(wheel for wheel in pins.WHEELS if wheel.startswith("lark"))


@pytest.fixture(scope="module")
def genuine():
    return fetching.runtime_files(print)


@pytest.fixture
def mirror(genuine, tmp_path, monkeypatch):
    """A machine with only Python, whose CDN and whose pip lead to this folder."""
    folder = tmp_path / "mirror"
    for package in pins.NPM_PACKAGES:
        for path in package.hashes:
            file = folder / f"{package.name}@{package.version}" / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(genuine[PurePosixPath(path).name])
    for wheel in pins.WHEELS:
        (folder / wheel).write_bytes(genuine[wheel])
    settings = {"PATH": "", "PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(folder)}
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("aggviz.publish.assets.cache_folder", lambda: tmp_path / "cache")
    with static_site(folder) as address:
        monkeypatch.setattr(fetching, "CDN", address)
        yield folder


@pytest.fixture
def runtime(genuine, tmp_path):
    folder = tmp_path / "runtime"
    folder.mkdir()
    for name, content in genuine.items():
        (folder / name).write_bytes(content)
    return folder


def published(runtime, output):
    return CliRunner().invoke(main, ["publish", "--runtime", str(runtime), "-o", str(output)], catch_exceptions=False)


def test_python_alone_fills_a_folder_which_then_serves_offline(mirror, genuine, tmp_path):
    first = published(tmp_path / "runtime", tmp_path / "first.html")
    assert first.exit_code == 0, first.stderr
    assert re.findall(r"\((\d) of 9\)", first.stderr) == list("123456789")
    assert "longer to start" in first.stderr
    assert {file.name: file.read_bytes() for file in (tmp_path / "runtime").iterdir()} == genuine
    shutil.rmtree(mirror)
    second = published(tmp_path / "runtime", tmp_path / "second.html")
    assert (second.exit_code, second.stderr) == (0, "")
    assert (tmp_path / "second.html").stat().st_size == (tmp_path / "first.html").stat().st_size


def cut_short(file):
    file.write_bytes(file.read_bytes()[:-1])


def lengthened(file):
    file.write_bytes(file.read_bytes() + b" ")


@pytest.mark.parametrize(
    ("path", "spoil", "cause"),
    [
        (f"pyodide@{pins.PYODIDE}/pyodide.asm.wasm", cut_short, "cut short or altered"),
        (f"pyodide@{pins.PYODIDE}/pyodide.mjs", Path.unlink, "could not be fetched (HTTP Error 404"),
        (LARK, lengthened, "cut short or altered"),
        (LARK, Path.unlink, "lark 1.3.1 could not be fetched (ERROR: Could not find"),
    ],
)
@pytest.mark.parametrize("output", ["page.html", "site"])
def test_a_failed_or_altered_download_is_named_and_writes_nothing(mirror, runtime, path, spoil, cause, output):
    spoil(mirror / path)
    (runtime / PurePosixPath(path).name).unlink()
    result = published(runtime, runtime.parent / output)
    assert result.exit_code == 2
    assert cause in result.stderr
    assert not (runtime / PurePosixPath(path).name).exists()
    assert not (runtime.parent / output).exists()


def test_a_file_that_was_altered_on_disk_is_refused(mirror, runtime):
    lengthened(runtime / "pyodide.mjs")
    result = published(runtime, runtime.parent / "page.html")
    assert result.exit_code == 2
    assert f"{runtime / 'pyodide.mjs'}: This is not the file that aggviz pins" in result.stderr
    assert not (runtime.parent / "page.html").exists()


def test_the_browser_has_the_versions_that_are_tested_here():
    """NumPy has no such build."""
    tested = (ROOT / "requirements.txt").read_text().split()
    pinned = ("==".join(pins.project_and_version(wheel)).replace("_", "-") for wheel in pins.WHEELS)
    assert [pin for pin in pinned if pin not in tested] == ["numpy==2.6.0rc1"]
