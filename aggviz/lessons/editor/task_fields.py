"""A step's task, in the editor: what must hold, and what may be dragged."""

from functools import partial

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.drawing.markup import Markup, joined, tag
from aggviz.errors import InputError
from aggviz.lessons.dragging import on_offer
from aggviz.lessons.editor import edits
from aggviz.lessons.editor.step_form import StepForm
from aggviz.lessons.lesson import MOST_ENTRIES, Check, Step, Task
from aggviz.lessons.number_words import bound_text, number_label, read_bound
from aggviz.lessons.numbers import is_output, number_names
from aggviz.lessons.pictures import Picture, shown, subject_of
from aggviz.team_size.simulation.words import SLIDERS
from aggviz.whatif.conditions import CONDITIONS, condition, with_opposites

_HANDLES = {
    "walls": "Walls",
    "features": "Features",
    "rewards": "Reward arrows",
    "outputs": "Agents",
    "aggregate": "The team’s star",
    "goal": "The goal",
    "parameters": "Sliders",
    "centre": "The centre",
} | {name: slider.label for name, slider in SLIDERS.items()}
# No drag changes these, or none should be asked to.
_NOT_FOR_TASKS = ("rule_", "averaged", "product", "close_call")
_NUMBER = "number "


def task_fields(fields: StepForm, task: Task, picture: Picture) -> Markup:
    step, goals = fields.step, _goals(picture)
    lines = [
        fields.line("task", tag("h2", "Task"), fields.remover("task", "the task", partial(edits.without_task, step))),
        fields.line("ask", fields.words("task/ask", "What to do")),
        tag("p", "It is done when", class_="small"),
        *(_check(fields, task, index, goals, picture) for index in range(len(task.checks))),
    ]
    if len(task.checks) < MOST_ENTRIES:
        add = fields.putting(lambda key: _with_check(step, len(task.checks), _new_check(key, picture)) if key else step)
        groups = {"": {"": "and also…"}} | goals
        lines.append(
            fields.line("check", fields.form.grouped_choice(fields.path("check"), "Another condition", "", groups, add))
        )
    lines += [
        tag("p", "Students may drag", class_="small"),
        fields.line("handles", tag("div", *_handle_ticks(fields, task), class_="ticks")),
        fields.line("hint", fields.words("task/hint", "Hint", placeholder="A hint, if they ask")),
        fields.line("done", fields.words("task/done", "When done", placeholder="What to say when it is done")),
    ]
    return tag("section", *lines, data_row=fields.path("task fields"))


def _goals(picture: Picture) -> dict[str, dict[str, str]]:
    """What a check can be about, under headings."""
    subject, conditions = subject_of(picture), {}
    if isinstance(picture, SceneAnalysis):
        names = (name for name in CONDITIONS if not name.startswith(_NOT_FOR_TASKS))
        usable = (name for name in names if not condition(name).missing(picture.scene))
        conditions = {each: condition(each).label for name in usable for each in with_opposites(name)}
    numbers = (name for name in number_names(subject) if not is_output(name))
    return {
        "A condition": conditions,
        "A number": {_NUMBER + name: f"{number_label(name, subject)} is" for name in numbers},
    }


def _new_check(key: str, picture: Picture) -> Check:
    return edits.number_check(key.removeprefix(_NUMBER), picture) if key.startswith(_NUMBER) else Check(condition=key)


def _with_check(step: Step, index: int, check: Check | None) -> Step:
    assert step.task
    checks = list(step.task.checks)
    checks[index : index + 1] = [check] if check else []
    return edits.within(step, "task", checks=checks)


def _check(fields: StepForm, task: Task, index: int, goals: dict[str, dict[str, str]], picture: Picture) -> Markup:
    step, check, name = fields.step, task.checks[index], f"checks/{index}"
    key = check.condition or f"{_NUMBER}{check.number}"
    if check.condition and key not in goals["A condition"]:
        goals = {"": {key: condition(key).label}} | goals
    choose = fields.putting(lambda key: _with_check(step, index, _new_check(key, picture)))
    parts = [fields.form.grouped_choice(fields.path(name), f"Condition {index + 1}", key, goals, choose)]
    if len(task.checks) > 1:
        parts.append(fields.remover(name, f"condition {index + 1}", partial(_with_check, step, index, None)))
    lines = [fields.line(name, *parts)]
    if check.number:
        lines.append(
            fields.line(f"{name}/bounds", _bound(fields, check, index, "min"), _bound(fields, check, index, "max"))
        )
    return joined(lines)


def _bound(fields: StepForm, check: Check, index: int, end: str) -> Markup:
    number, words = check.number or "", "at least" if end == "min" else "at most"

    def edit(text: str) -> Step:
        # A label may state the old bound.
        bounded = check.model_copy(update={end: read_bound(number, text), "label": None})
        if bounded.min is None and bounded.max is None:
            raise InputError("A number needs a least or a most. Type the other one first.")
        return _with_check(fields.step, index, bounded)

    path, value = fields.path(f"checks/{index}/{end}"), bound_text(number, getattr(check, end))
    field = fields.form.field(path, f"Condition {index + 1}: {words}", value, fields.putting(edit))
    return tag("label", tag("span", words), field, class_="captioned")


def _handle_ticks(fields: StepForm, task: Task) -> list[Markup]:
    step, offered = fields.step, on_offer(fields.step)
    allowed = set(shown(step, predicting=False)["handles"])

    def allow(kind: str, ticked: bool) -> None:
        kinds = allowed | {kind} if ticked else allowed - {kind}
        fields.desk.put(edits.within(step, "view", handles=[each for each in offered if each in kinds]))
        # The next thing to do is to solve it.
        if task.solution is None:
            fields.desk.solving_id = step.id

    return [
        fields.form.tick(fields.path(f"handles/{kind}"), _HANDLES[kind], kind in allowed, partial(allow, kind))
        for kind in offered
    ]
