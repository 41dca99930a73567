"""`aggviz forecasts`."""

from pathlib import Path

import click

from aggviz.cli.reporting import files_argument, json_option
from aggviz.cli.tables import column_option, refuse_to_overwrite, report_option, report_studies
from aggviz.errors import InputError
from aggviz.forecasts.study import ForecastStudy, study_forecasts
from aggviz.tables.writer import write_csv


@click.command()
@files_argument
@json_option
@column_option
@report_option
@click.option(
    "--repaired",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the repaired forecasts of one table to this CSV file.",
)
def forecasts(
    files: tuple[Path, ...], as_json: bool, columns: dict[str, str], output: Path | None, repaired: Path | None
) -> None:
    """Audit tables of forecasts for coherence.

    Columns: clique, relation, question, forecaster, probability, and optionally outcome.
    """
    if repaired and len(files) > 1:
        raise click.UsageError("--repaired takes one table at a time.")

    def study_of(file: Path) -> ForecastStudy:
        refuse_to_overwrite(file, repaired, "--repaired")
        study = study_forecasts(file, columns=columns)
        if repaired:
            try:
                repaired.write_bytes(write_csv(study.repaired_frame()))
            except OSError as error:
                raise InputError(f"Cannot write {repaired}: {error.strerror}.") from None
        return study

    report_studies(files, study_of, as_json, output)
