"""Faults in what a step means, each raised with its path.

A short link can hold fifty scenes that take a second each. So opening a lesson checks what is written, and whatever
takes an analysis waits until its step is shown.
"""

from aggviz.errors import InputError, within
from aggviz.lessons import pictures
from aggviz.lessons.lesson import HALF_CHARACTER, Check, Prediction, Step, Task
from aggviz.lessons.numbers import is_output, number_names
from aggviz.lessons.pictures import BET, MOST_BET_QUESTIONS, Picture, Subject, check_names
from aggviz.lessons.placeholders import check_marks
from aggviz.lessons.tasks import meets, passes, statement
from aggviz.scene.limits import check_limits
from aggviz.scene.scene import Scene
from aggviz.whatif.conditions import condition


def check_writing(step: Step) -> None:
    if step.scene and step.simulation is not None:
        raise InputError("A step shows one picture. Give it a “scene” or a “simulation”, not both.")
    with within("scene" if step.scene else "simulation"):
        start = _within_limits(pictures.written_start(step))
    if step.task and start is None:
        raise InputError("A task needs a picture. Give the step a scene or a simulation, or remove its task.")
    parts = pictures.known_parts(step)
    for part, known in parts.items():
        with within(f"view/{part}"):
            check_names(getattr(step.view, part, None) or (), known, part.removesuffix("s"))
    _check_marks(step, start, {"text": step.text})
    _check_live_parts(step, start)
    if step.predict:
        with within("predict"):
            _check_prediction(step, step.predict, start, [*parts["layers"], *parts["panels"]])
    if step.task:
        with within("task/solution"):
            solved = _within_limits(pictures.written_solution(step))
            _check_live_parts(step, solved)
        with within("task"):
            _check_task(step, step.task, start, solved)


def checked_start(step: Step) -> Picture:
    """The starting picture of a step that has passed `check_writing`, once its scenes and its task prove sound."""
    if step.predict and step.predict.answer is None:
        raise InputError("The question has no right answer. Choose one.", "predict/answer")
    with within("scene"):
        start = pictures.start(step)
    if step.task:
        with within("task/solution"):
            solved = pictures.solution(step)
        with within("task"):
            _check_outcomes(step.task, start, solved)
    return start


def _within_limits(subject: Subject) -> Subject:
    if isinstance(subject, Scene):
        check_limits(subject)
        # Such a scene could be neither saved nor put in a link.
        if HALF_CHARACTER.search(subject.compact_json):
            raise InputError("Some text holds half of a Unicode character. Retype it.")
    return subject


def _check_marks(step: Step, subject: Subject, texts: dict[str, str | None]) -> None:
    for place, text in texts.items():
        with within(place):
            check_marks(step, text, subject)


def _check_live_parts(step: Step, subject: Subject) -> None:
    _check_marks(step, subject, {f"readout/{index}": line for index, line in enumerate(step.readout or ())})
    if not isinstance(subject, Scene) or BET not in pictures.shown(step, predicting=False)["panels"]:
        return
    if subject.relations is None or len(subject.dimensions) > MOST_BET_QUESTIONS:
        cause = f"The “{BET}” panel needs a scene with relations and at most {MOST_BET_QUESTIONS} dimensions."
        raise InputError(cause, "view/panels")


def _check_prediction(step: Step, prediction: Prediction, start: Subject, hideable: list[str]) -> None:
    count = len(prediction.choices)
    if count < 2:
        raise InputError("A question needs two choices or more. Add some.", "choices")
    if (prediction.answer or 0) >= count:
        raise InputError(f"The choices count from 0, so write a number from 0 to {count - 1}.", "answer")
    with within("hide"):
        check_names(prediction.hide or (), hideable, "layer or panel")
    choices = {f"choices/{index}": choice for index, choice in enumerate(prediction.choices)}
    _check_marks(step, start, {"question": prediction.question, "why": prediction.why, **choices})


def _check_task(step: Step, task: Task, start: Subject, solved: Subject) -> None:
    for subject in (start, solved):
        _check_marks(step, subject, {"done": task.done})
        for index, check in enumerate(task.checks):
            with within(f"checks/{index}"):
                _check_criterion(check, subject)
    _check_marks(step, start, {"ask": task.ask, "hint": task.hint})


def _check_outcomes(task: Task, start: Picture, solved: Picture) -> None:
    if passes(task, start, exactly=True):
        raise InputError("The start already passes the task. Change the start, or the task’s conditions.", "checks")
    if task.solution is None:
        raise InputError("The task has no solution yet. Solve it once yourself.", "solution")
    for check in task.checks:
        if not meets(check, solved):
            name = check.label or statement(check, solved)
            raise InputError(f"The solution fails “{name}”. Solve the task again, or change that.", "solution")


def _check_criterion(check: Check, subject: Subject) -> None:
    bounded = check.min is not None or check.max is not None
    of_condition = check.condition is not None and check.number is None and not bounded
    of_number = check.number is not None and check.condition is None and bounded
    if not (of_condition or of_number):
        raise InputError("A check has either a “condition”, or a “number” with a “min” or a “max”.")
    if check.number is not None:
        check_names([check.number], number_names(subject), "number")
        if is_output(check.number):
            raise InputError(f"“{check.number}” is a whole output. Check one number, such as “team/0”.")
    elif not isinstance(subject, Scene):
        raise InputError("Conditions are about scenes. In a simulation, check a “number”.")
    elif missing := condition(check.condition or "").missing(subject):
        raise InputError(f"The condition “{check.condition}” needs a scene with “{missing[0]}”. Add that field.")
