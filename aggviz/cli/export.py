"""`aggviz export`: a scene as a report, a figure or LaTeX."""

from pathlib import Path

import click

from aggviz.api import analyse
from aggviz.canvas.view import BOARDS, LAYERS
from aggviz.cli.outputs import output_check
from aggviz.cli.reporting import input_file, json_option, report_each
from aggviz.figures.formats import EXPORTS
from aggviz.text import listed


@click.command()
@click.argument("scene", type=input_file)
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path),
    callback=output_check(EXPORTS),
    help=f"A name ending in {listed(EXPORTS, 'or')}.",
)
@click.option("--panels", metavar="NAME,...", help=f"The views to draw, from {listed(BOARDS)}.")
@click.option("--layers", metavar="NAME,...", help=f"The layers to draw, from {listed(LAYERS)}.")
@click.option("--step", type=int, metavar="N", help="Stop the repair path after N steps.")
@click.option("--bare", is_flag=True, help="Leave out the title and the verdict.")
@json_option
def export(
    scene: Path, output: Path, panels: str | None, layers: str | None, step: int | None, bare: bool, as_json: bool
) -> None:
    """Write a scene as a report, a figure or LaTeX.

    The name's ending says which: .html is one offline report; .pdf, .svg and .png are a figure; .gif is the repair
    path; and .tex is the matrices, outputs and certificates, to paste.
    """

    def write(file: Path) -> str | dict[str, object]:
        analysis = analyse(file)
        analysis.save(output, panels=panels, layers=layers, step=step, bare=bare)
        return {"output": str(output), "warnings": analysis.warnings} if as_json else f"Wrote {output}"

    report_each([scene], write)
