"""`aggviz export`: a scene as a report or a picture."""

from pathlib import Path

import click

from aggviz.api import EXPORTS, analyse
from aggviz.cli.outputs import output_check
from aggviz.cli.reporting import input_file, json_option, report_each


@click.command()
@click.argument("scene", type=input_file)
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path),
    callback=output_check(EXPORTS),
    help="A name ending in .html or .svg.",
)
@json_option
def export(scene: Path, output: Path, as_json: bool) -> None:
    """Write a scene as one offline HTML report, or its boards as SVG."""

    def write(file: Path) -> str | dict[str, object]:
        analysis = analyse(file)
        analysis.save(output)
        return {"output": str(output), "warnings": analysis.warnings} if as_json else f"Wrote {output}"

    report_each([scene], write)
