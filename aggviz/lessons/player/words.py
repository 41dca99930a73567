"""The words beside a step's picture: its question and its task."""

from functools import partial

from aggviz.drawing.markup import Markup, tag
from aggviz.lessons.cautions import NOTHING_TO_DRAG
from aggviz.lessons.dragging import draggable
from aggviz.lessons.lesson import Prediction, Step, Task
from aggviz.lessons.pictures import Picture
from aggviz.lessons.player.attempt import Attempt
from aggviz.lessons.player.lesson_form import LessonForm
from aggviz.lessons.tasks import meets, statement


def question(form: LessonForm, attempt: Attempt, prediction: Prediction) -> Markup:
    """The choices stay in place once answered, so that the keyboard's focus does too."""
    step, chosen, answered = attempt.step, attempt.record.choice, not attempt.predicting
    marked = partial(form.marked, step, picture=attempt.start)

    def choice(index: int, text: str) -> Markup:
        state = "spent" if answered else None
        if answered and index == prediction.answer:
            state = "right"
        elif index == chosen:
            state = "chosen" if attempt.homework else "wrong"
        return form.button(
            f"{step.id}/choose/{index}",
            marked(text, terms=False),
            partial(attempt.choose, index),
            class_=state,
            aria_pressed=str(index == chosen).lower() if attempt.homework else None,
            aria_disabled="true" if answered else None,
        )

    reply = Markup("")
    if attempt.homework and step.task and not answered and chosen is not None:
        onward = form.button(f"{step.id}/onward", "Go on to the task", attempt.go_past_question, class_="main")
        reply = tag("p", onward, tag("span", "Your choice is then final.", class_="small"), class_="onward")
    elif answered and not attempt.homework:
        outcome = {None: "", prediction.answer: "Right. "}.get(chosen, "Not quite. ")
        reply = tag("p", tag("b", outcome), marked(prediction.why))
    kicker = "Predict" if attempt.start and not attempt.homework else "Question"
    return tag(
        "section",
        tag("p", tag("b", kicker, class_="kicker"), marked(prediction.question), class_="ask"),
        tag("div", *(choice(index, text) for index, text in enumerate(prediction.choices)), class_="choices"),
        tag("div", reply, role="status"),
        class_="predict answered" if answered else "predict",
    )


def assignment(form: LessonForm, attempt: Attempt, task: Task) -> Markup:
    step, record, now = attempt.step, attempt.record, attempt.live.picture
    is_done = attempt.passing and not record.helped
    reply = Markup("")
    if is_done:
        reply = tag("p", tag("b", "✓ Done. "), form.marked(step, task.done, now))
    elif record.helped:
        why = form.marked(step, task.done, now) if attempt.passing else ""
        credit = "" if record.solved else " To earn the tick, start again and do it yourself."
        reply = tag("p", tag("b", "A solution was shown. "), why, credit)
    elif record.hinted:
        reply = tag("p", tag("b", "Hint. "), form.marked(step, task.hint, attempt.start))
    helps = [
        form.button(f"{step.id}/hint", "Hint", attempt.hint) if task.hint else "",
        "" if attempt.homework else form.button(f"{step.id}/solution", "Show a solution", attempt.show_solution),
        restart_button(form, attempt),
    ]
    return tag(
        "section",
        tag("p", tag("b", "Your turn", class_="kicker"), form.marked(step, task.ask, attempt.start), class_="ask"),
        checklist(form, step, task, now),
        tag("p", "" if draggable(step) else NOTHING_TO_DRAG, class_="fault warning"),
        tag("div", reply, role="status"),
        tag("div", *helps, class_="helps"),
        class_="task passing" if is_done else "task",
    )


def checklist(form: LessonForm, step: Step, task: Task, picture: Picture) -> Markup:
    """Every check is stated, so that none can refuse in silence."""
    lines = []
    for check in task.checks:
        is_met = meets(check, picture)
        words = form.typeset(step, check.label) or statement(check, picture)
        lines.append(tag("li", "✓ " if is_met else "○ ", words, class_="met" if is_met else None))
    return tag("ul", *lines, class_="checks")


def restart_button(form: LessonForm, attempt: Attempt) -> Markup:
    return form.button(f"{attempt.step.id}/restart", "Start again", attempt.start_again, class_="restart")
