"""`aggviz teams`."""

from functools import partial
from pathlib import Path

import click

from aggviz.cli.reporting import files_argument, json_option
from aggviz.cli.tables import column_option, report_option, report_studies
from aggviz.team_size.study import study_teams


@click.command()
@files_argument
@json_option
@column_option
@report_option
@click.option("--median", is_flag=True, help="A team answers with its members' median, not their geometric mean.")
def teams(files: tuple[Path, ...], as_json: bool, columns: dict[str, str], output: Path | None, median: bool) -> None:
    """Say how much more agents can still buy, from tables of estimates.

    Columns: question, estimate and truth; optionally model, round, team and condition.
    """
    report_studies(files, partial(study_teams, columns=columns, median=median), as_json, output)
