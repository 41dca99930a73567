"""`aggviz measured`."""

from functools import partial
from pathlib import Path

import click

from aggviz.cli.reporting import files_argument, json_option
from aggviz.cli.tables import column_option, report_option, report_studies
from aggviz.measured.study import study_measured


@click.command()
@files_argument
@json_option
@column_option
@click.option("--ignore", multiple=True, metavar="HEADER", help="Leave out a column that is no dimension. Repeatable.")
@report_option
def measured(
    files: tuple[Path, ...], as_json: bool, columns: dict[str, str], ignore: tuple[str, ...], output: Path | None
) -> None:
    """Find the prompt closest to the aggregate, and the gap, from tables of measured outputs.

    Columns: label, role (agent, aggregate or prompt) and n; then one column of shares for each dimension.

    Or raw lists, with a row per item: list, item, topics (as in "a; b", or a column of yes and no for each), and
    optionally role (agent or prompt) and run. The agents' intersection and union are each compared with the prompts.
    """
    report_studies(files, partial(study_measured, columns=columns, ignore=ignore), as_json, output)
