"""What the commands on tables share: their options, and a study's report."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from aggviz.cli.outputs import output_check
from aggviz.cli.reporting import report_each
from aggviz.report.as_text import as_text
from aggviz.report.study import REPORT_SUFFIXES, Study


def _read_columns(context: click.Context, option: click.Parameter, pairs: Sequence[str]) -> dict[str, str]:
    columns = {}
    for pair in pairs:
        role, equals, header = pair.partition("=")
        if not equals:
            raise click.BadParameter(f"write ROLE=HEADER. “{pair}” has no = sign.")
        if role in columns:
            raise click.BadParameter(f"the role “{role}” is given twice.")
        columns[role] = header
    return columns


column_option = click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="ROLE=HEADER",
    callback=_read_columns,
    help="The table's own header for one of the columns above. May be given several times.",
)
report_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=output_check(REPORT_SUFFIXES),
    help="Also write the report on one table, with its charts, to this .html file.",
)


def report_studies(
    files: Sequence[Path], study_of: Callable[[Path], Study], as_json: bool, output: Path | None
) -> None:
    def report(file: Path) -> str | dict[str, Any]:
        study = study_of(file)
        if output:
            study.save(output)
        # Several tables may share a name, so a terminal gets the whole path.
        return study.to_dict() if as_json else as_text(replace(study.findings, source=str(file)))

    report_each(files, report)
