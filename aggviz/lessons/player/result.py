"""The page after a lesson's last step: how it went or, for homework, the way to hand it in."""

from datetime import UTC, datetime
from functools import partial
from itertools import pairwise

from aggviz.canvas.form_state import Download
from aggviz.drawing.markup import Markup, joined, tag
from aggviz.errors import InputError
from aggviz.lessons.files import write_readably
from aggviz.lessons.homework.answers import HandIn, StepAnswer, tidy_name, time_text
from aggviz.lessons.homework.student_copy import homework_name, points_for
from aggviz.lessons.lesson import LONGEST_TITLE, Step
from aggviz.lessons.library import COVERS
from aggviz.lessons.pictures import fields_of, written_start
from aggviz.lessons.player.course import Course, Place
from aggviz.lessons.player.lesson_form import LessonForm
from aggviz.lessons.player.progress import Record
from aggviz.lessons.player.step_page import words_alone
from aggviz.scene.files import file_stem
from aggviz.text import counted, listed, quoted


def result_page(form: LessonForm) -> Markup:
    course = form.course
    progress = course.progress()
    records = [(step, progress.record(step) or Record()) for step in course.lesson.steps]
    rows = [_row(form, index, step, record) for index, (step, record) in enumerate(records) if points_for(step)]
    if course.homework:
        heading, ending = "Hand in your work", _hand_in_form(form)
    else:
        heading, ending = "Your result" if rows else "The end", _onward(form)
    summary = _summary(records, homework=course.homework) or f"That was all of {quoted(course.lesson.title)}."
    if course.place.presenting:
        heading, summary, ending = "The end", course.lesson.title, Markup("")
        rows = [tag("li", form.typeset(step, step.title)) for step in course.lesson.steps]
    parts = tag("h2", heading, aria_live="polite"), tag("p", summary, class_="ask"), tag("ol", *rows, class_="outcomes")
    return words_alone(form, *parts, ending)


def _summary(records: list[tuple[Step, Record]], *, homework: bool) -> str:
    solved = [record.solved for step, record in records if step.task]
    choices = [(record.choice, step.predict.answer) for step, record in records if step.predict]
    counts = [f"solved {solved.count(True)} of {counted(len(solved), 'task')}"] if solved else []
    if choices and homework:
        counts.append(
            f"answered {sum(choice is not None for choice, _ in choices)} of {counted(len(choices), 'question')}"
        )
    elif choices:
        right = sum(choice is not None and choice == answer for choice, answer in choices)
        counts.append(f"got {right} of {counted(len(choices), 'question')} right")
    return f"You {listed(counts)}." if counts else ""


def _row(form: LessonForm, index: int, step: Step, record: Record) -> Markup:
    outcomes = []
    if step.predict and record.choice is None:
        outcomes.append("○ not answered")
    elif step.predict and form.course.homework:
        outcomes.append("● answered")
    elif step.predict:
        outcomes.append("✓ right" if record.choice == step.predict.answer else "✗ not right")
    if step.task and record.solved:
        outcomes.append("✓ solved")
    elif step.task:
        outcomes.append("○ solution shown" if record.helped else "○ not solved")
    words = [tag("span", outcome, class_="met" if outcome.startswith("✓") else None) for outcome in outcomes]
    title = tag("b", f"{index + 1}. ", form.typeset(step, step.title))
    return tag("li", form.button(f"review/{index}", joined([title, *words]), partial(form.course.go_to_step, index)))


def _onward(form: LessonForm) -> Markup:
    course, buttons = form.course, []
    # The lessons that ship follow each other, and so do a page's own. A writer's drafts do not.
    series = course.lessons if course.opening else COVERS
    if following := dict(pairwise(series)).get(course.place.name or ""):
        label = f"Next: {course.lessons[following].title} ›"
        buttons.append(form.button("following", label, partial(course.open, following), class_="main", data_once=""))
    if course.has_shelf:
        buttons.append(form.button("all", "All lessons", partial(course.go, Place()), data_once=""))
    return tag("div", *buttons, class_="onward")


def _hand_in_form(form: LessonForm) -> Markup:
    course = form.course

    def rename(name: str) -> None:
        course.store.put(course.student_key, tidy_name(name) or None)

    def hand_in() -> None:
        answers = _answers(course)
        name = f"{file_stem(answers.lesson)}-{file_stem(answers.name)}.json"
        form.left.download = Download(name, write_readably(answers))

    saved = form.left.download
    field = form.field("student", "Your name", course.store.get(course.student_key), rename, maxlength=LONGEST_TITLE)
    button = form.button("hand-in", "Hand in", hand_in, class_="main", data_once="")
    if saved:
        note = f"Your browser has saved {quoted(saved.name)}. Now send that file to your lecturer."
    else:
        note = "This saves a small file for you to send to your lecturer. The page itself sends nothing."
    return tag(
        "section",
        tag("div", tag("label", tag("b", "Your name"), field), button, class_="onward"),
        tag("div", form.faults()),
        tag("p", note, role="status"),
        class_="hand-in passing" if saved else "hand-in",
    )


def _answers(course: Course) -> HandIn:
    name, answers = course.store.get(course.student_key), {}
    if not name:
        raise InputError("Type your name first.")
    for step in filter(points_for, course.lesson.steps):
        record = course.progress().record(step) or Record()
        picture = fields_of(written_start(step)) | record.changes if step.task and record.changes else None
        answers[step.id] = StepAnswer(choice=record.choice, picture=picture)
    return HandIn(
        version=1,
        lesson=course.lesson.title,
        homework=homework_name(course.lesson),
        name=name,
        saved=time_text(datetime.now(UTC)),
        answers=answers,
    )
