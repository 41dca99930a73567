"""`aggviz mark`: the files that students handed in, as a sheet of marks."""

import sys
from pathlib import Path

import click
import pandas as pd

from aggviz.cli.outputs import check_not_an_input, output_check
from aggviz.cli.reporting import input_file, read_each, refuse, report_fault
from aggviz.disk import read_bytes, same_file, write_bytes
from aggviz.errors import InputError
from aggviz.lessons.cautions import check_lesson
from aggviz.lessons.files import read_lesson
from aggviz.lessons.homework.answers import read_hand_in
from aggviz.lessons.homework.marking import by_student, gradebook_row, hard_steps, mark_file, refused_scenes
from aggviz.lessons.homework.student_copy import check_has_points
from aggviz.lessons.lesson import Lesson
from aggviz.lessons.typesetting import typeset
from aggviz.scene.limits import MOST_BYTES
from aggviz.tables.writer import write_csv
from aggviz.text import counted, one_line, quoted


@click.command()
@click.argument("lesson_file", metavar="LESSON", type=input_file)
@click.argument("files", metavar="ANSWERS...", nargs=-1, required=True, type=input_file)
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path, dir_okay=False),
    callback=output_check((".csv",)),
    help="The sheet of marks, with a row for each student and a column for each step.",
)
def mark(lesson_file: Path, files: tuple[Path, ...], output: Path) -> None:
    """Mark the files that students handed in, against your own LESSON file. ANSWERS are files, or folders of them.

    A file that is damaged, for other homework or a duplicate is reported, and the rest are still marked. The exit code
    is then 2. A file does not prove who did the work.
    """
    check_not_an_input("-o", output, (lesson_file, *files))
    files = tuple(file for given in files for file in _files_in(given, (lesson_file, output)))
    (lesson,) = read_each([lesson_file], _markable)
    marked = []
    for file in files:
        try:
            marked.append(mark_file(lesson, str(file), read_hand_in(read_bytes(file, MOST_BYTES))))
        except InputError as error:
            report_fault(file, error)
    students = by_student(marked)
    if not students:
        refuse(f"No file could be marked, so {output} was not written.")
    for latest, *earlier in students:
        for note in refused_scenes(lesson, latest):
            report_fault(Path(latest.file), f"{note} Its task gets no credit.")
        for other in earlier:
            cause = f"A duplicate: {latest.file} is also from {quoted(other.hand_in.name)}, is no older, and counts."
            report_fault(Path(other.file), cause)
    try:
        write_bytes(output, write_csv(pd.DataFrame([gradebook_row(lesson, student) for student in students])))
    except InputError as error:
        refuse(str(error))
    click.echo(one_line(f"Wrote {output}: {counted(len(students), 'student')}, from {counted(len(files), 'file')}."))
    hard = hard_steps(lesson, [student[0] for student in students])
    click.echo("The steps that cost marks, from the hardest:" if hard else "Everyone has full marks.")
    for line in hard:
        click.echo(f"  {one_line(line)}")
    if len(students) < len(files):
        sys.exit(2)


def _files_in(given: Path, own_files: tuple[Path, ...]) -> list[Path]:
    """All that a folder holds, so that a student who sent the wrong kind of file is reported and not overlooked."""
    if not given.is_dir():
        return [given]
    files = (file for file in given.rglob("*") if file.is_file() and not file.name.startswith("."))
    return sorted(file for file in files if not any(same_file(own, file) for own in own_files))


def _markable(file: Path) -> Lesson:
    lesson = read_lesson(read_bytes(file, MOST_BYTES))
    check_has_points(lesson)
    for caution in check_lesson(lesson, typeset):
        report_fault(file, f"Warning: {caution}")
    return lesson
