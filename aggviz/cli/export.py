"""`aggviz export`: a scene as a report or a picture."""

from pathlib import Path

import click

from aggviz.api import analyse
from aggviz.canvas.export import boards_svg, report_html
from aggviz.cli.reporting import json_option, report_each
from aggviz.errors import InputError

_WRITERS = {".html": report_html, ".svg": boards_svg}


@click.command()
@click.argument("scene", type=click.Path(path_type=Path))
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="A name ending in .html or .svg.")
@json_option
def export(scene: Path, output: Path, as_json: bool) -> None:
    """Write a scene as one offline HTML report, or its boards as SVG."""
    if output.suffix.lower() not in _WRITERS:
        raise click.BadParameter("the name must end in .html or .svg.", param_hint="-o")

    def write(file: Path) -> str | dict[str, object]:
        analysis = analyse(file)
        content = _WRITERS[output.suffix.lower()](analysis)
        try:
            output.write_text(content, encoding="utf-8")
        except OSError as error:
            raise InputError(f"{error.strerror}. Choose another place to write to.", str(output)) from None
        return {"output": str(output), "warnings": analysis.warnings} if as_json else f"Wrote {output}"

    report_each([scene], write)
