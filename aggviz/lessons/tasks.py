"""Whether a picture meets a task. Nothing is compared with the solution: the analysis decides."""

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.lessons.lesson import Check, Task
from aggviz.lessons.numbers import value_of
from aggviz.lessons.pictures import Picture
from aggviz.whatif.conditions import holds


def meets(check: Check, picture: Picture) -> bool:
    if check.number is None:
        return isinstance(picture, SceneAnalysis) and holds(check.condition or "", picture)
    value = value_of(check.number, picture)
    if value is None or isinstance(value, str):
        return False
    high_enough = check.min is None or check.min <= float(value)
    low_enough = check.max is None or float(value) <= check.max
    return high_enough and low_enough


def passes(task: Task, picture: Picture) -> bool:
    return all(meets(check, picture) for check in task.checks)
