"""`aggviz forecasts`."""

import os
from pathlib import Path

import click
import pandas as pd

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
    for option, target in (("--pooled", pooled), ("--repaired", repaired)):
        if target and len(files) > 1:
            raise click.UsageError(f"{option} takes one table at a time.")
    targets = [os.path.realpath(target) for target in (output, pooled, repaired) if target]
    if len(set(targets)) < len(targets):
        raise click.UsageError("-o, --pooled and --repaired each need a file of their own.")

    def study_of(file: Path) -> ForecastStudy:
        refuse_to_overwrite(file, pooled, "--pooled")
        refuse_to_overwrite(file, repaired, "--repaired")
        study = study_forecasts(file, columns=columns)
        if pooled:
            _write_table(pooled, study.pooled_frame())
        if repaired:
            _write_table(repaired, study.repaired_frame())
        return study

    report_studies(files, study_of, as_json, output)


def _write_table(target: Path, frame: pd.DataFrame) -> None:
    try:
        target.write_bytes(write_csv(frame))
    except OSError as error:
        raise InputError(f"Cannot write {target}: {error.strerror}.") from None
