"""The files that commands read and write: standard input, inputs that must survive, and writes that fail."""

import json
import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

import aggviz
from aggviz.cli import main
from aggviz.disk import write_bytes

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"
TABLES = {"forecasts": "forecasts.csv", "teams": "estimates.csv", "measured": "measured.csv"}
INPUTS = {"check": "scene.json", **TABLES}
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs links, file modes and resource limits")


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


def run(*arguments, input=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=input)


def run_process(*arguments, **options):
    return subprocess.run([sys.executable, "-m", "aggviz", *arguments], capture_output=True, text=True, **options)


@pytest.mark.parametrize(("command", "name"), INPUTS.items())
def test_a_dash_reads_standard_input(command, name):
    file = EXAMPLES / name
    piped = run(command, "-", input=file.read_bytes())
    assert piped.exit_code == 0
    assert piped.stdout == run(command, file).stdout.replace(str(file), "standard input")


def test_a_piped_workbook_is_read_and_its_report_names_no_file():
    pd.read_csv(EXAMPLES / "measured.csv").to_excel("table.xlsx", index=False)
    piped = run("measured", "-", "--json", "-o", "report.html", input=Path("table.xlsx").read_bytes())
    assert json.loads(piped.stdout) == aggviz.study_measured("table.xlsx").to_dict()
    assert "standard input" in Path("report.html").read_text(encoding="utf-8")


def test_a_piped_scene_is_exported_and_a_piped_report_is_checked():
    assert run("export", "-", "-o", "report.html", input=(EXAMPLES / "scene.json").read_bytes()).exit_code == 0
    piped = run("check", "--json", "-", input=Path("report.html").read_bytes())
    assert json.loads(piped.stdout) == aggviz.analyse(EXAMPLES / "scene.json").to_dict()


@pytest.mark.parametrize("command", INPUTS)
def test_empty_standard_input_is_named(command):
    result = run(command, "-", input=b"")
    assert result.exit_code == 2
    assert result.stderr.startswith("standard input: ")


def test_standard_input_is_read_only_once():
    result = run("check", "-", "-", input=(EXAMPLES / "scene.json").read_bytes())
    assert (result.exit_code, result.stdout) == (2, "")
    assert "only once" in result.stderr


@pytest.mark.parametrize(("name", "typed"), [("-", "./-"), ("standard input", "standard input")])
def test_a_file_named_like_standard_input_is_still_a_file(name, typed):
    shutil.copy(EXAMPLES / "scene.json", name)
    assert "Two specialists" in run("check", typed, input=b"").stdout
    assert aggviz.analyse(name).scene.title == "Two specialists"


@on_linux
@pytest.mark.parametrize(("command", "name"), {"export": "scene.json", **TABLES}.items())
@pytest.mark.parametrize("output", ["in.html", "./in.html", "absent/../in.html", "here/in.html", "s.html", "h.html"])
def test_no_spelling_of_the_input_is_overwritten(command, name, output):
    shutil.copy(EXAMPLES / name, "in.html")
    Path("here").symlink_to(".")
    Path("s.html").symlink_to("in.html")
    Path("h.html").hardlink_to("in.html")
    result = run(command, "in.html", "-o", output)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "-o would overwrite the input" in result.stderr
    assert Path("in.html").read_bytes() == (EXAMPLES / name).read_bytes()


@on_linux
@pytest.mark.parametrize("second", ["out.html", "./out.html", "here/out.html", "link.html", "OUT.html"])
def test_two_outputs_never_share_a_file(second):
    Path("here").symlink_to(".")
    Path("link.html").symlink_to("out.html")
    result = run("forecasts", EXAMPLES / "forecasts.csv", "-o", "out.html", "--repaired", second)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "-o and --repaired name the same file" in result.stderr
    assert sorted(file.name for file in Path().iterdir()) == ["here", "link.html"]


def test_a_dash_is_no_file_to_write():
    result = run("forecasts", EXAMPLES / "forecasts.csv", "--repaired", "-")
    assert (result.exit_code, list(Path().iterdir())) == (2, [])
    assert "cannot write to standard output" in result.stderr


def test_a_file_redirected_to_standard_input_is_not_overwritten():
    shutil.copy(EXAMPLES / "scene.json", "in.html")
    with Path("in.html").open("rb") as file:
        result = run_process("export", "-", "-o", "in.html", stdin=file)
    assert result.returncode == 2
    assert "would overwrite" in result.stderr
    assert Path("in.html").read_bytes() == (EXAMPLES / "scene.json").read_bytes()


@on_linux
def test_a_write_that_runs_out_of_room_keeps_the_old_file_and_leaves_no_other():
    def leave_little_room():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    Path("out.html").write_text("Last week’s report")
    unwritten_caches = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    arguments = ("export", EXAMPLES / "scene.json", "-o", "out.html")
    result = run_process(*arguments, preexec_fn=leave_little_room, env=unwritten_caches)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.endswith("out.html: File too large. This file was not written. Choose another place.\n")
    assert {file.name: file.read_text() for file in Path().iterdir()} == {"out.html": "Last week’s report"}


@on_linux
def test_a_replaced_file_keeps_its_mode_and_the_links_to_it():
    file, link = Path("private.csv"), Path("link.csv")
    file.write_bytes(b"old")
    file.chmod(0o600)
    link.symlink_to(file)
    write_bytes(link, b"new")
    assert (link.is_symlink(), file.read_bytes(), stat.S_IMODE(file.stat().st_mode)) == (True, b"new", 0o600)


@on_linux
def test_a_pipe_is_written_to_and_not_replaced():
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_bytes("pipe", b"new")
        assert reader.read() == b"new"
    assert Path("pipe").is_fifo()


def test_each_line_of_an_error_names_its_file(monkeypatch):
    def refuse(file):
        raise aggviz.InputError("row 2: “x” is not a number.\nrow 5: “\x1b[2J” is not a number.")

    monkeypatch.setattr("aggviz.cli.check.analyse", refuse)
    assert run("check", "a.csv").stderr.splitlines() == [
        "a.csv: row 2: “x” is not a number.",
        "a.csv: row 5: “ [2J” is not a number.",
    ]
