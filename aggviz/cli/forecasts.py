"""`aggviz forecasts`."""

from pathlib import Path
from typing import Any

import click

from aggviz.cli.reporting import files_argument, json_option, report_each
from aggviz.errors import InputError
from aggviz.forecasts.columns import SCHEMA
from aggviz.forecasts.exports import repaired_table
from aggviz.forecasts.findings import forecast_findings
from aggviz.forecasts.table_audit import audit_table
from aggviz.report.as_text import as_text
from aggviz.tables.reader import read_file
from aggviz.tables.writer import write_csv


@click.command()
@files_argument
@json_option
@click.option(
    "--repaired",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the repaired forecasts of one table to this CSV file.",
)
def forecasts(files: tuple[Path, ...], as_json: bool, repaired: Path | None) -> None:
    """Audit tables of forecasts for coherence.

    Columns: clique, relation, question, forecaster, probability, and optionally outcome.
    """
    if repaired and len(files) > 1:
        raise click.UsageError("--repaired takes one table at a time.")

    def report(file: Path) -> str | dict[str, Any]:
        if repaired and repaired.exists() and repaired.samefile(file):
            raise InputError("--repaired would overwrite this table. Give another file name.")
        study = audit_table(read_file(file, SCHEMA))
        if repaired:
            try:
                repaired.write_bytes(write_csv(repaired_table(study)))
            except OSError as error:
                raise InputError(f"Cannot write {repaired}: {error.strerror}.") from None
        return study.to_dict() if as_json else as_text(forecast_findings(study, str(file)))

    report_each(files, report)
