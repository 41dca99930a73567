"""`aggviz forecasts`."""

import sys
from functools import partial
from math import isnan
from pathlib import Path

import click

from aggviz.cli.reporting import files_argument, json_option, report_fault
from aggviz.cli.tables import column_option, report_option, report_studies
from aggviz.coherence.scores import SCORES
from aggviz.disk import write_bytes
from aggviz.forecasts.choices import RepairChoices
from aggviz.forecasts.columns import SCHEMA
from aggviz.forecasts.failures import failure_lines, unjudged_note
from aggviz.forecasts.study import ForecastStudy
from aggviz.forecasts.table_audit import audit_table
from aggviz.tables.loading import load_table, source_name
from aggviz.tables.writer import write_csv


def _refuse_nan(context: click.Context, option: click.Parameter, limit: float | None) -> float | None:
    """Nothing is above NaN, so it would pass every table."""
    if limit is not None and isnan(limit):
        raise click.BadParameter("it is not a number.")
    return limit


@click.command()
@files_argument
@json_option
@column_option
@report_option
@click.option(
    "--score",
    type=click.Choice(SCORES, case_sensitive=False),
    default="brier",
    show_default=True,
    help="The score under which a repair gains most. The log score never sends a chance to 0 needlessly.",
)
@click.option(
    "--fixed", multiple=True, metavar="QUESTION", help="Keep the answers to this question as they are. May be repeated."
)
@click.option(
    "--fail-above",
    type=click.FloatRange(min=0),
    metavar="X",
    callback=_refuse_nan,
    help="Exit with 1 if any clique's residual is above X, and name those cliques.",
)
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
    score: str,
    fixed: tuple[str, ...],
    fail_above: float | None,
    pooled: Path | None,
    repaired: Path | None,
) -> None:
    """Check whether forecasts of related questions fit together, and repair them.

    Columns: clique, relation, question, forecaster, probability, and optionally outcome.
    """
    failures: list[tuple[Path, str]] = []

    def study_of(file: Path) -> ForecastStudy:
        table, choices = load_table(file, SCHEMA, columns), RepairChoices.of(score, fixed)
        audit = audit_table(table, choices=choices, on_search=partial(report_fault, file))
        study = ForecastStudy(audit, source_name(file))
        if fail_above is not None:
            failures.extend((file, line) for line in failure_lines(audit, fail_above))
            report_fault(file, unjudged_note(audit, fail_above))
        if pooled:
            write_bytes(pooled, write_csv(study.pooled_frame()))
        if repaired:
            write_bytes(repaired, write_csv(study.repaired_frame()))
        return study

    try:
        report_studies(files, study_of, as_json, output)
    finally:
        # They come last, where a reader of a CI log looks, and even if another file was bad.
        for file, line in failures:
            report_fault(file, line)
    if failures:
        sys.exit(1)
