"""The ways from step to step: a reader's, and a presenter's."""

from functools import partial

from aggviz.canvas.tools.buttons import before_button
from aggviz.canvas.tools.remote import BACK_KEYS, LEAVE_KEYS, NEXT_KEYS
from aggviz.drawing.markup import Markup, tag
from aggviz.lessons.lesson import Step
from aggviz.lessons.player.attempt import Attempt
from aggviz.lessons.player.lesson_form import LessonForm
from aggviz.lessons.player.words import restart_button


def way_on(form: LessonForm) -> Markup:
    if form.moving:
        return tag("div", data_unchanged="")
    return _remote(form) if form.course.place.presenting else _navigation(form)


def _navigation(form: LessonForm) -> Markup:
    course, here = form.course, form.course.place.position
    steps, progress = course.lesson.steps, course.progress()

    def mover(path: str, text: str, index: int, **attributes: str | None) -> Markup:
        """It names its step, so that a press that waits in a queue still leads where it did."""
        control = form.control(path, lambda value: course.go_to_step(int(value)))
        return tag("button", text, type="button", value=index, **control, **attributes)

    def dot(index: int, step: Step) -> Markup:
        label, is_done = f"Step {index + 1}: {step.title}", progress.is_finished(step)
        return mover(
            f"dot/{index}",
            str(index + 1),
            index,
            title=step.title,
            aria_label=f"{label}, done" if is_done else label,
            aria_current="step" if index == here else None,
            class_="dot done" if is_done else "dot",
        )

    is_ready = course.step is not None and progress.is_finished(course.step)
    onward = "Next ›" if here + 1 < len(steps) else "Finish"
    return tag(
        "nav",
        mover("back", "‹ Back", here - 1, disabled=None if here else ""),
        tag("div", *(dot(index, step) for index, step in enumerate(steps)), _restart(form), class_="dots"),
        mover("next", onward, here + 1, class_="ready" if is_ready else None, disabled=None if course.step else ""),
        aria_label="Steps",
    )


def _remote(form: LessonForm) -> Markup:
    course, attempt = form.course, form.course.attempt
    place = f"step {course.place.position + 1} of {len(course.lesson.steps)}" if attempt else "the end"
    keys, pin = "The arrow keys turn the page.", Markup("")
    if isinstance(attempt, Attempt):
        if attempt.predicting:
            keys = "Space shows the answer."
        if workspace := attempt.live.workspace:
            pin = before_button(form, workspace)
    leave = partial(course.go, course.place._replace(presenting=False))
    return tag(
        "div",
        tag("span", f"{course.lesson.title}: {place}. {keys}"),
        _restart(form),
        form.button("turn/back", "‹ Back", partial(course.turn, -1), aria_keyshortcuts=BACK_KEYS),
        form.button("turn/on", "Next ›", partial(course.turn, 1), aria_keyshortcuts=NEXT_KEYS),
        pin,
        form.button("leave", "Leave", leave, aria_keyshortcuts=LEAVE_KEYS, title="Escape"),
        class_="remote",
    )


def _restart(form: LessonForm) -> Markup:
    """A task has its own button."""
    attempt = form.course.attempt
    if isinstance(attempt, Attempt) and attempt.record.changes and not attempt.step.task:
        return restart_button(form, attempt)
    return tag("span")
