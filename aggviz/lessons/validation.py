"""Faults in what a step means: anything that would go wrong in front of a reader is raised here, with its path."""

from collections.abc import Iterator
from contextlib import contextmanager

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.errors import InputError
from aggviz.lessons import pictures
from aggviz.lessons.lesson import Check, Prediction, Step, Task
from aggviz.lessons.numbers import is_output, numbers
from aggviz.lessons.pictures import BET, MOST_BET_QUESTIONS, SCENE_PARTS, SIMULATION_PARTS, Picture, check_names
from aggviz.lessons.placeholders import check_marks
from aggviz.lessons.tasks import meets, passes
from aggviz.whatif.conditions import condition


def check_step(step: Step) -> None:
    given = [picture for picture in (step.scene, step.simulation) if picture is not None]
    if len(given) != 1:
        raise InputError("A step shows one picture. Give it either a “scene” or a “simulation”.")
    with _within("scene" if step.scene else "simulation"):
        start = pictures.start(step)
    parts = SCENE_PARTS if step.scene else SIMULATION_PARTS
    for part, known in parts.items():
        with _within(f"view/{part}"):
            check_names(getattr(step.view, part, None) or (), known, part.removesuffix("s"))
    _check_marks(start, {"text": step.text})
    _check_live_parts(step, start)
    if step.predict:
        with _within("predict"):
            _check_prediction(step.predict, start, [*parts["layers"], *parts["panels"]])
    if step.task:
        with _within("task/solution"):
            solved = pictures.solution(step)
            _check_live_parts(step, solved)
        with _within("task"):
            _check_task(step.task, start, solved)
        if not pictures.shown(step, predicting=False)["handles"]:
            raise InputError("The task needs something to drag. Name a handle.", "view/handles")


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, f"{place}/{error.place}" if error.place else place) from None


def _check_marks(picture: Picture, texts: dict[str, str | None]) -> None:
    for place, text in texts.items():
        with _within(place):
            check_marks(text or "", picture)


def _check_live_parts(step: Step, picture: Picture) -> None:
    _check_marks(picture, {f"readout/{index}": line for index, line in enumerate(step.readout or ())})
    if isinstance(picture, SceneAnalysis) and BET in pictures.shown(step, predicting=False)["panels"]:
        scene = picture.scene
        if scene.relations is None or len(scene.dimensions) > MOST_BET_QUESTIONS:
            cause = f"The “{BET}” panel needs a scene with relations and at most {MOST_BET_QUESTIONS} dimensions."
            raise InputError(cause, "view/panels")


def _check_prediction(prediction: Prediction, start: Picture, hideable: list[str]) -> None:
    count = len(prediction.choices)
    if count < 2:
        raise InputError("A prediction needs two choices or more. Add some.", "choices")
    if prediction.answer >= count:
        raise InputError(f"The choices count from 0, so write a number from 0 to {count - 1}.", "answer")
    with _within("hide"):
        check_names(prediction.hide or (), hideable, "layer or panel")
    choices = {f"choices/{index}": choice for index, choice in enumerate(prediction.choices)}
    _check_marks(start, {"question": prediction.question, "why": prediction.why, **choices})


def _check_task(task: Task, start: Picture, solved: Picture) -> None:
    for picture in (start, solved):
        _check_marks(picture, {"done": task.done})
        for index, check in enumerate(task.checks):
            with _within(f"checks/{index}"):
                _check_criterion(check, picture)
    _check_marks(start, {"ask": task.ask, "hint": task.hint})
    if passes(task, start):
        raise InputError("The starting picture already passes every check. Change it, or add a check.", "checks")
    for index, check in enumerate(task.checks):
        if not meets(check, solved):
            name = check.condition or check.number
            raise InputError(f"The solution fails check {index + 1} (“{name}”). Change one of them.", "solution")


def _check_criterion(check: Check, picture: Picture) -> None:
    bounded = check.min is not None or check.max is not None
    of_condition = check.condition is not None and check.number is None and not bounded
    of_number = check.number is not None and check.condition is None and bounded
    if not (of_condition or of_number):
        raise InputError("A check has either a “condition”, or a “number” with a “min” or a “max”.")
    if check.number is not None:
        check_names([check.number], numbers(picture), "number")
        if is_output(check.number):
            raise InputError(f"“{check.number}” is a whole output. Check one number, such as “team/0”.")
    elif not isinstance(picture, SceneAnalysis):
        raise InputError("Conditions are about scenes. In a simulation, check a “number”.")
    elif missing := condition(check.condition or "").missing(picture.scene):
        raise InputError(f"The condition “{check.condition}” needs a scene with “{missing[0]}”. Add that field.")
