"""One step as markup: the words, and the live picture."""

from itertools import chain

from aggviz.drawing.markup import Markup, tag
from aggviz.lessons.files import fault_in_step
from aggviz.lessons.lesson import Step
from aggviz.lessons.pictures import Picture, shown
from aggviz.lessons.player.attempt import Attempt, BrokenStep
from aggviz.lessons.player.lesson_form import LessonForm
from aggviz.lessons.player.live_picture import LivePicture, has_words
from aggviz.lessons.player.ways import way_on
from aggviz.lessons.player.words import assignment, question

_CHARACTERS_PER_LINE = 130


def step_page(form: LessonForm, attempt: Attempt | BrokenStep) -> Markup:
    step = attempt.step
    if isinstance(attempt, BrokenStep):
        fault = tag(
            "section",
            tag("p", "This step cannot be shown until its writer mends it.", class_="ask"),
            tag("p", str(fault_in_step(attempt.fault, form.course.place.position, step.title))),
            role="alert",
        )
        return words_alone(form, tag("h2", step.title, aria_live="polite"), fault)
    words = [
        *opening_words(form, step, attempt.start, predicting=attempt.predicting),
        question(form, attempt, step.predict) if step.predict else tag("div"),
        assignment(form, attempt, step.task) if step.task and not attempt.predicting else tag("div"),
    ]
    if attempt.start is None:
        return words_alone(form, *words, source_line(form, step))
    is_open = step.task is not None and not attempt.passing
    picture = picture_part(form, step, attempt.live, predicting=attempt.predicting, is_open=is_open)
    shape = "beside" if has_words(step) else "wide"
    return tag("div", tag("div", *words, class_="words"), picture, way_on(form), class_="lesson", data_shape=shape)


def words_alone(form: LessonForm, *words: Markup) -> Markup:
    return tag("div", tag("div", *words, class_="words"), tag("div"), way_on(form), class_="lesson", data_shape="words")


def opening_words(form: LessonForm, step: Step, start: Picture, *, predicting: bool) -> list[Markup]:
    # A phone shows one board, which for a task is the one with its handles.
    handles = set(shown(step, predicting=predicting)["handles"])
    board = "features" if handles and handles <= {"features", "rewards"} else "outputs"
    return [
        tag("h2", form.typeset(step, step.title), aria_live="polite"),
        tag("p", form.marked(step, step.text, start), class_="text"),
        tag("p", form.typeset(step, step.note), class_="note"),
        tag("span", f"{step.id} {board}", data_best_board=board, hidden=""),
    ]


def picture_part(form: LessonForm, step: Step, live: LivePicture, *, predicting: bool, is_open: bool) -> Markup:
    """While a task `is_open`, its handles wear haloes."""
    parts = shown(step, predicting=False)
    lines = []
    if not predicting:
        lines = [tag("p", form.marked(step, line, live.picture)) for line in step.readout or ()]
    elif parts["handles"] and (step.task or not form.course.homework):
        lines = [tag("p", "The picture unlocks after the question.", class_="small")]
    return tag(
        "div",
        live.html(step, predicting=predicting, presenting=form.course.place.presenting, moving=form.moving),
        tag("div", *lines, class_="readout"),
        source_line(form, step),
        class_="picture",
        # Room is kept for what the answer will reveal, so that the boards stay where they are.
        data_parts=" ".join(chain(*parts.values())),
        style=f"--lines:{_extra_lines(step)}",
        data_open="" if is_open else None,
    )


def source_line(form: LessonForm, step: Step) -> Markup:
    return tag("p", form.typeset(step, step.source), class_="small source")


def _extra_lines(step: Step) -> int:
    """About how many lines of text take their height from the picture."""
    count = len(step.readout or ())
    if step.source:
        count += 1
    if step.note and not has_words(step):
        count += sum(1 + len(line) // _CHARACTERS_PER_LINE for line in step.note.splitlines())
    return count
