"""`aggviz check`: the verdict on scene files."""

from pathlib import Path

import click

from aggviz.analysis.as_text import check_text
from aggviz.api import analyse
from aggviz.cli.reporting import files_argument, json_option, report_each


@click.command()
@files_argument
@json_option
def check(files: tuple[Path, ...], as_json: bool) -> None:
    """Say whether each scene's team reaches what no single agent can."""
    report_each(files, lambda file: analyse(file).to_dict() if as_json else check_text(file, analyse(file)))
