"""A lesson as it is written, checked for shape. A talk is a lesson that a teacher has built."""

import re
from collections.abc import Sized
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StrictInt, StrictStr

from aggviz.scene.scene import FileObject, Scene

VERSION = 1
MOST_STEPS = 50
LONGEST_TITLE = 120
LONGEST_TEXT = 1000
MOST_ENTRIES = 6
HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_MOST_NAMES = 20


def _at_most(limit: int, kind: type, unit: str) -> BeforeValidator:
    def check(value: Sized) -> Sized:
        if isinstance(value, kind) and len(value) > limit:
            raise ValueError(f"This has {len(value):,} {unit}, and the limit is {limit:,}. Shorten it.")
        return value

    return BeforeValidator(check)


def _pair(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("Write two numbers here, in square brackets.")
    return value


def _whole_characters(text: str) -> str:
    if HALF_CHARACTER.search(text):
        raise ValueError("This text holds half of a Unicode character. Retype it.")
    return text


_Words = Annotated[StrictStr, AfterValidator(_whole_characters)]
Title = Annotated[_Words, _at_most(LONGEST_TITLE, str, "characters")]
Text = Annotated[_Words, _at_most(LONGEST_TEXT, str, "characters")]
Names = Annotated[tuple[Title, ...], _at_most(_MOST_NAMES, list, "entries")]
Real = Annotated[float, Field(strict=True, allow_inf_nan=False)]
Index = Annotated[StrictInt, Field(ge=0, lt=1_000_000)]
_FEW = _at_most(MOST_ENTRIES, list, "entries")


class Look(FileObject):
    """A field that is left out has Explore's default."""

    layers: Names | None = None
    # The boards.
    panels: Names | None = None
    handles: Names | None = None
    camera: Annotated[tuple[Real, Annotated[Real, Field(ge=-90, le=90)]], BeforeValidator(_pair)] | None = None
    zoom: Annotated[Real, Field(ge=0.5, le=8)] | None = None
    axes: Annotated[tuple[Index, Index], BeforeValidator(_pair)] | None = None
    path_step: Index | None = None


class Prediction(FileObject):
    question: Text
    choices: Annotated[tuple[Title, ...], _FEW]
    answer: Index
    why: Text
    # Layers and boards that would give the answer away.
    hide: Names | None = None


class Check(FileObject):
    label: Title | None = None
    condition: Title | None = None
    number: Title | None = None
    min: Real | None = None
    max: Real | None = None


class Task(FileObject):
    ask: Text
    checks: Annotated[tuple[Check, ...], Field(min_length=1), _FEW]
    hint: Text
    # Fields that replace those of the scene or the simulation.
    solution: dict[Title, Any]
    done: Text


class Step(FileObject):
    title: Title
    text: Text | None = None
    note: Text | None = None
    scene: Scene | None = None
    simulation: dict[Title, Real] | None = None
    view: Look | None = None
    readout: Annotated[tuple[Text, ...], _FEW] | None = None
    predict: Prediction | None = None
    task: Task | None = None
    source: Text | None = None


class Lesson(FileObject):
    version: Literal[1]
    title: Title
    summary: Text | None = None
    steps: Annotated[tuple[Step, ...], _at_most(MOST_STEPS, list, "steps")]
