"""Marks, from the lecturer's own lesson. Nothing that a student's file claims is trusted: each scene is analysed."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from aggviz.errors import InputError
from aggviz.lessons.dragging import forbidden_change
from aggviz.lessons.homework.answers import HandIn, StepAnswer
from aggviz.lessons.homework.student_copy import homework_name, points_for, student_copy
from aggviz.lessons.lesson import Lesson, Step
from aggviz.lessons.pictures import Subject, analysed, with_changes
from aggviz.lessons.tasks import passes
from aggviz.scene.scene import Scene
from aggviz.text import quoted


class StepMark(NamedTuple):
    # Each is None where the step has no such part.
    question: bool | None
    task: bool | None
    # Why the task got no credit, where that is not just that it was not solved.
    note: str = ""

    @property
    def points(self) -> int:
        return (self.question, self.task).count(True)


class Marked(NamedTuple):
    file: str
    hand_in: HandIn
    # By the step's id.
    marks: dict[str, StepMark]


def mark_file(lesson: Lesson, file: str, hand_in: HandIn) -> Marked:
    if hand_in.homework != homework_name(lesson):
        if hand_in.lesson != lesson.title:
            raise InputError(f"These answers are for {quoted(hand_in.lesson)}, not for {quoted(lesson.title)}.")
        raise InputError(
            "These answers are for other homework with the same title, or the lesson’s questions, tasks or scenes"
            " have changed since it was published. Use the lesson as it was then: its editor can save that."
        )
    marks = {
        step.id: _mark_step(step, given, hand_in.answers.get(step.id, StepAnswer()))
        for step, given in zip(lesson.steps, student_copy(lesson).steps, strict=True)
        if points_for(step)
    }
    return Marked(file, hand_in, marks)


def by_student(files: Sequence[Marked]) -> list[list[Marked]]:
    """Each student's files, with the one that was saved last in front. The students are in order of name."""
    students: dict[str, list[Marked]] = {}
    for marked in sorted(files, key=lambda marked: marked.hand_in.saved, reverse=True):
        students.setdefault(unicodedata.normalize("NFKC", marked.hand_in.name).casefold(), []).append(marked)
    return [students[name] for name in sorted(students)]


def gradebook_row(lesson: Lesson, files: Sequence[Marked]) -> dict[str, str | int]:
    latest, *earlier = files
    points = {_heading(number, step): latest.marks[step.id].points for number, step in _marked_steps(lesson)}
    notes = refused_scenes(lesson, latest)
    if earlier:
        notes.append(f"{len(files)} files have this name, and the latest counts.")
    totals = {"Total": sum(points.values()), "Out of": sum(map(points_for, lesson.steps))}
    return {"Name": latest.hand_in.name, **points, **totals, "Notes": " ".join(notes), "File": latest.file}


def refused_scenes(lesson: Lesson, marked: Marked) -> list[str]:
    notes = ((number, marked.marks[step.id].note) for number, step in _marked_steps(lesson))
    return [f"Step {number}: {note}" for number, note in notes if note]


def hard_steps(lesson: Lesson, files: Sequence[Marked]) -> list[str]:
    """A line for each step on which someone lost a point, from the hardest."""
    lines = []
    for number, step in _marked_steps(lesson):
        marks = [marked.marks[step.id] for marked in files]
        parts = []
        if step.predict:
            parts.append(f"{[mark.question for mark in marks].count(True)} of {len(marks)} answered rightly")
        if step.task:
            parts.append(f"{[mark.task for mark in marks].count(True)} of {len(marks)} solved the task")
        share = sum(mark.points for mark in marks) / (points_for(step) * len(marks))
        if share < 1:
            lines.append((share, number, f"{_heading(number, step)}: {', and '.join(parts)}"))
    return [line for _, _, line in sorted(lines)]


def _marked_steps(lesson: Lesson) -> Iterator[tuple[int, Step]]:
    return ((number, step) for number, step in enumerate(lesson.steps, 1) if points_for(step))


def _heading(number: int, step: Step) -> str:
    return f"{number}. {step.title}"


def _mark_step(step: Step, given: Step, answer: StepAnswer) -> StepMark:
    """`given` is the student's copy of the step."""
    question = answer.choice == step.predict.answer if step.predict else None
    if step.task is None:
        return StepMark(question, None)
    if answer.picture is None:
        return StepMark(question, False)
    try:
        picture = analysed(_subject(given, answer.picture))
    except InputError:
        return StepMark(question, False, "the scene is damaged.")
    if field := forbidden_change(given, picture):
        return StepMark(question, False, f"{quoted(field)} changed in a way that the task does not allow.")
    return StepMark(question, passes(step.task, picture))


def _subject(step: Step, written: dict[str, Any]) -> Subject:
    return Scene.from_dict(written) if step.scene else with_changes(step, written)
