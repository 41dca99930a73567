"""`aggviz forecasts`."""

from pathlib import Path

import click

from aggviz.cli.reporting import files_argument, json_option
from aggviz.cli.tables import column_option, report_option, report_studies
from aggviz.disk import write_bytes
from aggviz.forecasts.study import ForecastStudy, study_forecasts
from aggviz.tables.writer import write_csv


@click.command()
@files_argument
@json_option
@column_option
@report_option
@click.option(
    "--pooled",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write one repaired forecast per question of one table to this CSV file. It audits as coherent.",
)
@click.option(
    "--repaired",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write each forecaster's own repair to this CSV file. A mix of a panel's answers may still not fit.",
)
def forecasts(
    files: tuple[Path, ...],
    as_json: bool,
    columns: dict[str, str],
    output: Path | None,
    pooled: Path | None,
    repaired: Path | None,
) -> None:
    """Audit tables of forecasts for coherence.

    Columns: clique, relation, question, forecaster, probability, and optionally outcome.
    """

    def study_of(file: Path) -> ForecastStudy:
        study = study_forecasts(file, columns=columns)
        if pooled:
            write_bytes(pooled, write_csv(study.pooled_frame()))
        if repaired:
            write_bytes(repaired, write_csv(study.repaired_frame()))
        return study

    report_studies(files, study_of, as_json, output)
