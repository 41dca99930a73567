"""A lesson with nothing in it that gives an answer away."""

from aggviz.errors import InputError
from aggviz.lessons.lesson import Lesson, Prediction, Step, Task, digest_of


def check_has_points(lesson: Lesson) -> None:
    if not any(map(points_for, lesson.steps)):
        raise InputError("This lesson has no question and no task, so there is nothing to hand in. Add one.")


def student_copy(lesson: Lesson) -> Lesson:
    check_has_points(lesson)
    return lesson.model_copy(update={"steps": tuple(map(_student_step, lesson.steps))})


def points_for(step: Step) -> int:
    return sum(part is not None for part in (step.predict, step.task))


def homework_name(lesson: Lesson) -> str:
    """The same for a lesson and its student's copy. A new order, right answer, check or text leaves it as it was."""
    return digest_of([lesson.title, *sorted(step.digest for step in lesson.steps if points_for(step))])


def _student_step(step: Step) -> Step:
    """It names what stays, so that a new field is left out until someone has thought about it."""
    predict, task = step.predict, step.task
    return Step(
        **step.model_dump(include={"id", "title", "text", "note", "simulation", "readout", "source", "plain_dollars"}),
        # No lesson shows a scene's title or note, and they often state its verdict.
        scene=step.scene and step.scene.set("title", None).set("note", None),
        view=step.view,
        predict=predict and Prediction(question=predict.question, choices=predict.choices, hide=predict.hide),
        task=task and Task(ask=task.ask, checks=task.checks, hint=task.hint),
    )
