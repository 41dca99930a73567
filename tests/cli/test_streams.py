"""What commands print survives an older encoding, and a stream that fails gives a message."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from aggviz.cli import main
from aggviz.cli.streams import spelled_for

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"
CHECK = ("check", EXAMPLES / "scene.json")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and numbered streams")


def run(*arguments, charset="utf-8"):
    return CliRunner(charset=charset).invoke(main, list(map(str, arguments)))


def run_process(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([sys.executable, "-m", "aggviz", *arguments], cwd=ROOT, **options)


@pytest.mark.parametrize(
    ("text", "in_cp1252", "in_ascii"),
    [
        ("−0.5 ≤ 2·a → b", "-0.5 <= 2·a -> b", "-0.5 <= 2*a -> b"),
        ("μ² + A, ρ", "mu² + A, rho", "mu^2 + A, rho"),
        ("10¹⁵ and 10⁻⁷", "10^15 and 10^-7", "10^15 and 10^-7"),
        ("“modèle”", "“modèle”", r'"mod\xe8le"'),
        ("模型, μο, 😀", r"\u6a21\u578b, \u03bc\u03bf, \U0001f600", r"\u6a21\u578b, \u03bc\u03bf, \U0001f600"),
    ],
)
def test_what_an_encoding_lacks_is_spelled_out(text, in_cp1252, in_ascii):
    assert [spelled_for(encoding, text) for encoding in ("utf-8", "cp1252", "ascii")] == [text, in_cp1252, in_ascii]


def test_a_file_name_that_is_no_text_can_be_printed():
    assert spelled_for("utf-8", "caf\udce9.csv") == r"caf\udce9.csv"


@pytest.mark.parametrize(
    "arguments",
    [
        CHECK,
        ("teams", EXAMPLES / "estimates.csv"),
        ("forecasts", EXAMPLES / "forecasts.csv"),
        ("measured", EXAMPLES / "measured.csv"),
        ("teams", EXAMPLES / "measured.csv"),
        ("teams", "--column", "role", "table.csv"),
        *((command, "--help") for command in main.list_commands(None)),
    ],
    ids=lambda arguments: f"{arguments[0]} {Path(arguments[-1]).name}",
)
def test_our_own_words_need_no_escape_even_in_ascii(arguments):
    whole, plain = run(*arguments).output, run(*arguments, charset="ascii").output_bytes.decode("ascii")
    assert plain.count("?") == whole.count("?")
    assert plain.count("-") >= whole.count("-") + whole.count("−")
    assert plain.count("\\") == whole.count("\\")


def test_a_redirected_process_keeps_signs_and_names(tmp_path):
    table = tmp_path / "table.csv"
    table.write_text("question,model,estimate,truth\n" + "a,modèle 模,1,10\nb,modèle 模,10,100\n" * 2, encoding="utf-8")
    result = run_process("teams", table, "absent 模.csv", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert r"modèle \u6a21 -1" in " ".join(result.stdout.decode("cp1252").split())
    assert result.stderr.startswith(rb"absent \u6a21.csv: ")


@on_linux
@pytest.mark.parametrize("arguments", [CHECK, ("--help",)], ids=["check", "help"])
def test_a_full_disk_gives_one_line_and_exit_code_2(arguments):
    with Path("/dev/full").open("wb") as full:
        result = run_process(*arguments, stdout=full)
    assert result.stderr == b"standard output: No space left on device. What was printed is not complete.\n"
    assert result.returncode == 2


@on_linux
def test_a_closed_pipe_gives_one_line_and_exit_code_2():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        result = run_process(*CHECK, stdout=pipe)
    assert result.stderr == b"standard output: Broken pipe. What was printed is not complete.\n"
    assert result.returncode == 2


@on_linux
@pytest.mark.parametrize(("number", "name"), [(0, b"standard input"), (1, b"standard output")])
def test_a_stream_that_was_never_open_is_named(number, name):
    result = run_process(*CHECK, "-", preexec_fn=lambda: os.close(number))
    assert result.stderr.startswith(name + b": Bad file descriptor")
    assert result.returncode == 2


@on_linux
def test_good_files_are_still_reported_when_errors_cannot_be():
    with Path("/dev/full").open("wb") as full:
        result = run_process("check", "absent.json", CHECK[1], stderr=full)
    assert b"Two specialists" in result.stdout
    assert result.returncode == 2
