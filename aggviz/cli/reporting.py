"""What all reporting commands share: files in, one report each out, and exit code 2 for bad input."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import click

from aggviz.cli.outputs import check_outputs
from aggviz.disk import STANDARD_INPUT
from aggviz.errors import InputError
from aggviz.text import one_line

_Contents = TypeVar("_Contents")


def input_file(name: str) -> Path:
    """`-` is standard input. A file that is really called that is `./-`."""
    return STANDARD_INPUT if name == "-" else Path(name)


files_argument = click.argument("files", nargs=-1, required=True, type=input_file)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object per file, one per line.")


def report_each(files: Sequence[Path], report: Callable[[Path], str | dict[str, Any]]) -> None:
    """Print each file's report: text as it is, a dict as a line of JSON. A bad file does not stop the rest."""
    check_outputs(files)
    for result in read_each(files, report):
        click.echo(result if isinstance(result, str) else json.dumps(result, allow_nan=False))


def read_each(files: Sequence[Path], read: Callable[[Path], _Contents]) -> Iterator[_Contents]:
    """What each good file gives. Each bad one is reported, and then the command ends once all have been tried."""
    if sum(file is STANDARD_INPUT for file in files) > 1:
        raise click.UsageError("Standard input can be read only once. Give one “-”.")
    failed = False
    for file in files:
        try:
            result = read(file)
        except (InputError, OSError) as error:
            report_fault(file, error)
            failed = True
        else:
            yield result
    if failed:
        sys.exit(2)


def report_fault(file: Path, fault: Exception | str) -> None:
    """Each line names its file, as a compiler's do, so that the faults of several files stay apart."""
    cause = fault.strerror if isinstance(fault, OSError) else fault
    for line in filter(None, str(cause).split("\n")):
        click.echo(one_line(f"{file}: {line}"), err=True)


def refuse(message: str) -> NoReturn:
    click.echo(one_line(message), err=True)
    sys.exit(2)
