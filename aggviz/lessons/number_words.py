"""What the numbers that a task can check are called on screen, and how their bounds are written."""

import math

from aggviz.errors import InputError
from aggviz.geometry.tolerance import NEGLIGIBLE_PLACES
from aggviz.lessons.numbers import PERCENTAGES
from aggviz.lessons.pictures import Subject
from aggviz.scene.scene import Scene
from aggviz.text import quoted

_LABELS = {
    "cost": "the sum of the team’s amounts",
    "largest": "the largest amount that anyone gives",
    "efficiency": "the team’s efficiency",
    "miss": "the team’s distance from the goal",
    "residual": "the distance to the repair",
    "exposure": "the bettor’s sure profit",
    "team_size": "the team’s size",
    "bias": "the bias",
    "shared": "the shared error",
    "noise": "the noise",
    "compression": "the compression",
    "correlation": "the correlation between models",
    "debate": "the debate",
    "error": "the team’s error",
    "single_error": "one agent’s error",
    "member_error": "one member’s error after the debate",
    "floor": "the error of an endless team",
    "cut": "the cut in error",
    "shared_fraction": "the shared part of the error",
    "worth": "the team’s worth, in agents,",
}


def number_label(name: str, subject: Subject) -> str:
    """A phrase that can stand before “is”."""
    if name in _LABELS:
        return _LABELS[name]
    assert isinstance(subject, Scene)
    kind, _, rest = name.partition("/")
    if kind == "parameter":
        return f"the slider {quoted(rest)}"
    indices = [int(part) for part in rest.split("/")]
    if kind == "score":
        return f"the team’s score on {quoted(subject.feature_labels[indices[0]])}"
    dimension = quoted(subject.dimensions[indices[-1]])
    if kind == "feature":
        return f"what {dimension} counts towards {quoted(subject.feature_labels[indices[0]])}"
    return f"the {kind}’s amount of {dimension}"


def bound_text(name: str, bound: float | None) -> str:
    if bound is None:
        return ""
    return f"{100 * bound:.12g}%" if name in PERCENTAGES else f"{bound:.12g}"


def read_bound(name: str, text: str) -> float | None:
    """The inverse of `bound_text`. A number that shows as a percentage needs no sign."""
    if not text:
        return None
    try:
        value = float(text.removesuffix("%").replace("−", "-"))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError("Write a decimal, such as 0.5, or leave it empty.")
    return round(value / 100, NEGLIGIBLE_PLACES) if name in PERCENTAGES or text.endswith("%") else value
