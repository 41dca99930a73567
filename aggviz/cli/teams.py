"""`aggviz teams`."""

from pathlib import Path
from typing import Any

import click

from aggviz.cli.reporting import files_argument, json_option, report_each
from aggviz.report.as_text import as_text
from aggviz.tables.reader import read_file
from aggviz.team_size.answers import SCHEMA
from aggviz.team_size.exports import team_json
from aggviz.team_size.findings import team_findings
from aggviz.team_size.results import analyse_estimates


@click.command()
@files_argument
@json_option
@click.option("--median", is_flag=True, help="A team answers with its members' median, not their geometric mean.")
def teams(files: tuple[Path, ...], as_json: bool, median: bool) -> None:
    """Say how much more agents can still buy, from tables of estimates.

    Columns: question, estimate and truth; optionally model, round, team and condition.
    """

    def report(file: Path) -> str | dict[str, Any]:
        study = analyse_estimates(read_file(file, SCHEMA), "median" if median else "mean")
        return team_json(study) if as_json else as_text(team_findings(study, str(file), study.mixture))

    report_each(files, report)
