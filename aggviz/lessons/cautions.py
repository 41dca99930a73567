"""What a lesson's writer should hear of, though the lesson can be played as it is."""

from collections.abc import Iterator

from aggviz.errors import InputError
from aggviz.lessons.dragging import draggable, forbidden_change
from aggviz.lessons.files import fault_in_step
from aggviz.lessons.formulas import Typeset
from aggviz.lessons.lesson import Lesson, Step
from aggviz.lessons.pictures import solution
from aggviz.lessons.placeholders import formulas_in
from aggviz.lessons.validation import checked_start
from aggviz.text import quoted

NOTHING_TO_DRAG = "This task has nothing to drag, so nobody can solve it."


def cautions(step: Step, typeset: Typeset) -> Iterator[str]:
    """A scene that cannot be analysed raises InputError."""
    for formula in dict.fromkeys(formulas_in(step)):
        if typeset(formula) is None:
            yield f"The formula {quoted(formula)} cannot be typeset, so it shows as typed."
    if step.predict and not step.predict.question:
        yield "The question has no words."
    if step.task and not step.task.ask:
        yield "The task does not say what to do."
    if step.task and not draggable(step):
        yield NOTHING_TO_DRAG
    elif step.task and (field := forbidden_change(step, solution(step))):
        yield f"The solution changes {quoted(field)} as a student cannot. Allow more drags, or solve it again."


def check_lesson(lesson: Lesson, typeset: Typeset) -> list[str]:
    """Analyses every step, as before a lesson is handed out. A fault raises InputError. Returns the cautions."""
    if not lesson.steps:
        raise InputError("This lesson has no steps. Add one.")
    found: list[str] = []
    for index, step in enumerate(lesson.steps):
        try:
            checked_start(step)
        except InputError as error:
            raise fault_in_step(error, index, step.title) from None
        found += [str(fault_in_step(InputError(words), index, step.title)) for words in cautions(step, typeset)]
    return found
