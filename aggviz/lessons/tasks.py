"""Whether a picture meets a task. Nothing is compared with the solution: the analysis decides."""

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.lessons.lesson import Check, Task
from aggviz.lessons.number_words import bound_text, number_label
from aggviz.lessons.numbers import as_shown, text_of, value_of
from aggviz.lessons.pictures import Picture, subject_of
from aggviz.whatif.conditions import condition, holds


def meets(check: Check, picture: Picture, *, exactly: bool = False) -> bool:
    """A number also counts as it is shown, so that “1.07” on screen is at least 1.07."""
    if check.number is None:
        return isinstance(picture, SceneAnalysis) and holds(check.condition or "", picture)
    value = value_of(check.number, picture)
    if value is None or isinstance(value, str):
        return False
    return _within(check, float(value)) or (not exactly and _within(check, as_shown(check.number, float(value))))


def passes(task: Task, picture: Picture, *, exactly: bool = False) -> bool:
    return all(meets(check, picture, exactly=exactly) for check in task.checks)


def statement(check: Check, picture: Picture) -> str:
    """A check in words, for one that has no label."""
    if check.number is None:
        clause = condition(check.condition or "").label
    else:
        name = check.number
        low, high = bound_text(name, check.min), bound_text(name, check.max)
        if low and high:
            wanted = low if low == high else f"from {low} to {high}"
        else:
            wanted = f"at least {low}" if low else f"at most {high}"
        clause = f"{number_label(name, subject_of(picture))} is {wanted} (now {text_of(name, picture)})"
    return clause[0].upper() + clause[1:]


def _within(check: Check, value: float) -> bool:
    return (check.min is None or check.min <= value) and (check.max is None or value <= check.max)
