"""`aggviz measured`."""

from pathlib import Path
from typing import Any

import click

from aggviz.cli.reporting import files_argument, json_option, report_each
from aggviz.measured.exports import measured_json
from aggviz.measured.findings import measured_findings
from aggviz.measured.measurements import SCHEMA, measure
from aggviz.report.as_text import as_text
from aggviz.tables.reader import read_file


@click.command()
@files_argument
@json_option
def measured(files: tuple[Path, ...], as_json: bool) -> None:
    """Find the prompt closest to the aggregate, and the gap, from tables of measured outputs.

    Columns: label, role (agent, aggregate or prompt) and n; then one column of shares for each dimension.
    """

    def report(file: Path) -> str | dict[str, Any]:
        data = measure(read_file(file, SCHEMA))
        return measured_json(data) if as_json else as_text(measured_findings(data, str(file)))

    report_each(files, report)
