"""`aggviz publish`: scenes and lessons as a live page that needs no server."""

from functools import partial
from pathlib import Path

import click

from aggviz.analysis.scene_analysis import checked
from aggviz.cli.outputs import check_not_an_input
from aggviz.cli.reporting import input_file, read_each, refuse, report_fault
from aggviz.disk import read_bytes, write_text
from aggviz.errors import InputError
from aggviz.lessons.cautions import check_lesson
from aggviz.lessons.files import read_lesson
from aggviz.lessons.lesson import Lesson
from aggviz.lessons.typesetting import typeset
from aggviz.publish.assets import runtime_assets
from aggviz.publish.contents import publication_of
from aggviz.publish.fetching import FOLDER_VARIABLE
from aggviz.publish.folder import check_folder, write_folder
from aggviz.publish.page import single_page
from aggviz.scene.files import MOST_REPORT_BYTES, LessonNotSceneError, read_scene
from aggviz.scene.scene import Scene


@click.command()
@click.argument("files", nargs=-1, type=input_file)
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path),
    help="A name ending in .html, for one file that works offline. Any other is a folder, for a web server.",
)
@click.option(
    "--runtime",
    type=click.Path(path_type=Path, file_okay=False),
    help="Keep the fetched runtime in this folder, and use it from there. Fill one while online, and carry it to an"
    f" offline machine. Default: ${FOLDER_VARIABLE}, or your cache.",
)
@click.option("--homework", is_flag=True, help="Write a student's copy of one lesson: no answers, and “Hand in”.")
def publish(files: tuple[Path, ...], output: Path, runtime: Path | None, homework: bool) -> None:
    """Write scenes and lessons as a page in which anyone can drag and type, with no server.

    The first of the FILES opens first. With none, the page has the whole gallery and the eight lessons.
    """
    is_single = output.suffix.lower() in (".html", ".htm")
    page = output if is_single or output == Path("-") else output / "index.html"
    check_not_an_input("-o", page, files)
    contents = list(read_each(files, _scene_or_lesson))
    if homework and [type(part) for part in contents] != [Lesson]:
        raise click.UsageError("--homework takes one lesson file, and nothing else.")
    try:
        publication = publication_of(contents, homework=homework)
        if not is_single:
            check_folder(output)
        assets = runtime_assets(partial(click.echo, err=True), runtime)
        if is_single:
            write_text(output, single_page(publication, assets))
        else:
            write_folder(publication, assets, output)
    except InputError as error:
        refuse(str(error))
    click.echo(f"Wrote {page}" if is_single else f"Wrote {page}, with its runtime beside it")


def _scene_or_lesson(file: Path) -> Scene | Lesson:
    content = read_bytes(file, MOST_REPORT_BYTES)
    try:
        return checked(read_scene(content)).scene
    except LessonNotSceneError:
        lesson = read_lesson(content)
    for caution in check_lesson(lesson, typeset):
        report_fault(file, f"Warning: {caution}")
    return lesson
