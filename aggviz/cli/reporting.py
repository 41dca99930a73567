"""What all reporting commands share: files in, one report each out, and exit code 2 for bad input."""

import json
import sys
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import Any

import click

from aggviz.errors import InputError
from aggviz.text import listed

files_argument = click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object per file, one per line.")


def output_check(suffixes: Collection[str]) -> Callable[[click.Context, click.Parameter, Path | None], Path | None]:
    """The callback of `-o`, which refuses another ending before any work is done."""

    def check(context: click.Context, option: click.Parameter, output: Path | None) -> Path | None:
        if output and output.suffix.lower() not in suffixes:
            raise click.BadParameter(f"the name must end in {listed(suffixes, 'or')}.", param_hint="-o")
        return output

    return check


def report_each(files: Iterable[Path], report: Callable[[Path], str | dict[str, Any]]) -> None:
    """Print each file's report: text as it is, a dict as a line of JSON. A bad file does not stop the rest."""
    failed = False
    for file in files:
        try:
            result = report(file)
        except (InputError, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            _echo(f"{file}: {cause}", err=True)
            failed = True
        else:
            _echo(result if isinstance(result, str) else json.dumps(result, allow_nan=False))
    if failed:
        sys.exit(2)


def _echo(text: str, *, err: bool = False) -> None:
    # A redirected Windows console cannot encode every name or sign.
    encoding = (sys.stderr if err else sys.stdout).encoding or "utf-8"
    click.echo(text.encode(encoding, "replace").decode(encoding), err=err)
