"""Changes to a step. Each gives a new step that a file could hold, or raises InputError."""

import json
import secrets
from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import ValidationError

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.canvas.view import View
from aggviz.lessons import pictures
from aggviz.lessons.lesson import LONGEST_TITLE, VERSION, Check, Lesson, Look, Prediction, Step, Task
from aggviz.lessons.numbers import as_shown, number_names, value_of
from aggviz.lessons.pictures import Picture, Subject
from aggviz.lessons.validation import check_writing
from aggviz.scene.scene import FileObject, Scene, compact_json
from aggviz.scene.shape_errors import explain
from aggviz.whatif.conditions import condition

_Edited = TypeVar("_Edited", Lesson, Step)
_GIVEAWAYS = ("verdict", "mechanisms")


def new_lesson() -> Lesson:
    return Lesson.model_validate({"version": VERSION, "title": "My lesson", "steps": ()})


def new_step() -> Step:
    return with_new_id(Step(title="New step"))


def step_of_view(scene: Scene, view: View) -> Step:
    return changed(
        new_step(), title=(scene.title or "New step")[:LONGEST_TITLE], scene=scene, view=pictures.look_of(view)
    )


def with_new_id(step: Step) -> Step:
    return step.model_copy(update={"id": secrets.token_hex(4)})


def validated(part: _Edited, fields: Mapping[str, Any]) -> _Edited:
    try:
        return part.model_validate(json.loads(compact_json(part.model_copy(update=fields))))
    except ValidationError as error:
        raise explain(error, type(part)) from None


def changed(step: Step, **fields: Any) -> Step:
    edited = validated(step, fields)
    check_writing(edited)
    return edited


def within(step: Step, part: str, **fields: Any) -> Step:
    """With these fields of its `view`, its `predict` or its `task`."""
    holder: FileObject = getattr(step, part) or Look()
    return changed(step, **{part: holder.model_copy(update=fields)})


def with_question(step: Step) -> Step:
    return changed(step, predict=Prediction(question="", choices=("Yes", "No"), hide=giveaways(step)))


def giveaways(step: Step) -> tuple[str, ...] | None:
    return tuple(layer for layer in _GIVEAWAYS if layer in pictures.known_parts(step)["layers"]) or None


def without_choice(step: Step, index: int) -> Step:
    assert step.predict
    choices, answer = list(step.predict.choices), step.predict.answer
    del choices[index]
    if answer == index:
        answer = None
    elif answer is not None and answer > index:
        answer -= 1
    return within(step, "predict", choices=choices, answer=answer)


def with_task(step: Step) -> Step:
    """Nothing may be dragged until the writer says what."""
    task = Task(ask="", checks=_first_checks(pictures.start(step)))
    return changed(within(step, "view", handles=()), task=task)


def without_task(step: Step) -> Step:
    return within(changed(step, task=None), "view", handles=None)


def number_check(name: str, picture: Picture) -> Check:
    value = value_of(name, picture)
    return Check(number=name, min=0.0 if value is None else as_shown(name, float(value)))


def with_start(step: Step, start: Subject) -> Step:
    if isinstance(start, Scene):
        return changed(step, scene=start)
    return changed(step, simulation={**(step.simulation or {}), **pictures.changes_in(step, start)})


def with_picture(step: Step, *, scene: Scene | None = None, look: Look | None = None, simulated: bool = False) -> Step:
    """The words stay, and so does each check that the new picture can meet. The task must be solved afresh."""
    fields: dict[str, Any] = {"scene": scene, "simulation": {} if simulated else None, "view": look, "readout": None}
    bare = step.model_copy(update=fields)
    start, predict, task = pictures.start(bare), step.predict, step.task
    if predict:
        fields["predict"] = predict.model_copy(update={"hide": giveaways(bare)})
    if task and start:
        checks = tuple(check for check in task.checks if _applies(check, start)) or _first_checks(start)
        fields["task"] = task.model_copy(update={"checks": checks, "solution": None})
        fields["view"] = (look or Look()).model_copy(update={"handles": ()})
    return changed(step, **fields)


def _applies(check: Check, picture: Picture) -> bool:
    if check.number is not None:
        return check.number in number_names(pictures.subject_of(picture))
    return isinstance(picture, SceneAnalysis) and not condition(check.condition or "").missing(picture.scene)


def _first_checks(start: Picture) -> tuple[Check, ...]:
    """The opposite of the scene's verdict, where it has one."""
    if not isinstance(start, SceneAnalysis):
        return (Check(number="cut", min=0.5),)
    if start.team:
        # “Not expanding” would also pass as soon as an agent is dragged out of every prompt's reach.
        return (Check(condition="aggregate_elicitable" if start.expanding else "expanding"),)
    if start.coherence:
        opposite = Check(condition="not coherent" if start.coherence.coherent else "coherent")
        return opposite, Check(number="largest", max=1.0)
    return (number_check("cost", start),)
