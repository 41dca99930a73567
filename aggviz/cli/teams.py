"""`aggviz teams`."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from aggviz.cli.outputs import check_not_an_input
from aggviz.cli.reporting import files_argument, json_option, refuse
from aggviz.cli.tables import column_option, report_option, report_studies
from aggviz.errors import InputError
from aggviz.report.as_text import as_text
from aggviz.team_size.decision.choice import MOST_AGENTS
from aggviz.team_size.kinds import KINDS
from aggviz.team_size.study import study_teams

_SIZE = click.IntRange(1, MOST_AGENTS)


def _read_costs(context: click.Context, option: click.Parameter, costs: Sequence[str]) -> dict[str, str] | None:
    prices = {}
    for cost in costs:
        model, _, price = cost.rpartition("=")
        if model in prices:
            raise click.BadParameter(f"the price of {f'“{model}”' if model else 'an answer'} is given twice.")
        prices[model] = price
    return prices or None


@click.command()
@files_argument
@json_option
@column_option
@report_option
@click.option(
    "--kind",
    type=click.Choice(KINDS),
    help="Quantities above 0, signed numbers, or labels. The default is log, or vote if the truths are not numbers.",
)
@click.option("--extract", metavar="REGEX", help="The answer is the first group of this pattern's last match.")
@click.option("--median", is_flag=True, help="A team answers with its members' median, not their mean.")
@click.option("--now", type=_SIZE, metavar="N", help="Today's team size.")
@click.option("--then", type=_SIZE, metavar="M", help="The proposed team size.")
@click.option(
    "--cost",
    multiple=True,
    metavar="[MODEL=]PRICE",
    callback=_read_costs,
    help="The price of one answer. May be given once for each model.",
)
@click.option("--model", help="Today's model. The default is the most accurate at today's size.")
@click.option("--compare", is_flag=True, help="Read the files as one table, in which each is a model.")
def teams(files: tuple[Path, ...], as_json: bool, output: Path | None, compare: bool, **options: Any) -> None:
    """Say whether a bigger team is worth it, from tables of answers or evaluation logs.

    Columns: question, estimate and truth; optionally model, round, team and condition.
    """
    if (options["now"] is None) != (options["then"] is None):
        raise click.UsageError("Give both --now and --then, or neither.")
    if not compare:
        report_studies(files, partial(study_teams, **options), as_json, output)
        return
    if output:
        check_not_an_input("-o", output, files)
    try:
        study = study_teams(files, **options)
        if output:
            study.save(output)
    except InputError as error:
        refuse(str(error))
    click.echo(json.dumps(study.to_dict(), allow_nan=False) if as_json else as_text(study.findings))
