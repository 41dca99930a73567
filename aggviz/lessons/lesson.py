"""A lesson as it is written, checked for shape."""

import json
import re
from collections.abc import Sized
from hashlib import sha256
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool, StrictInt, StrictStr

from aggviz.scene.scene import FileObject, Scene

VERSION = 2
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


def _without_point(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _plain_id(text: str) -> str:
    if not re.fullmatch("[A-Za-z0-9_-]{1,40}", text):
        raise ValueError("An id has 1 to 40 of the letters a to z, digits, “-” and “_”. Change it or remove it.")
    return text


_Words = Annotated[StrictStr, AfterValidator(_whole_characters)]
Title = Annotated[_Words, _at_most(LONGEST_TITLE, str, "characters")]
Text = Annotated[_Words, _at_most(LONGEST_TEXT, str, "characters")]
Names = Annotated[tuple[Title, ...], _at_most(_MOST_NAMES, list, "entries")]
Real = Annotated[float, Field(strict=True, allow_inf_nan=False)]
Index = Annotated[StrictInt, Field(ge=0, lt=1_000_000), BeforeValidator(_without_point)]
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
    answer: Index | None = None
    why: Text | None = None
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
    hint: Text | None = None
    # Fields that replace those of the scene or the simulation.
    solution: dict[Title, Any] | None = None
    done: Text | None = None


class Step(FileObject):
    # Empty only in a file. Reading gives each step its own.
    id: Annotated[StrictStr, AfterValidator(_plain_id)] = ""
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
    # Whether a dollar sign is only that, and never starts a formula.
    plain_dollars: StrictBool | None = None

    @property
    def texts(self) -> list[str]:
        texts = [self.title, self.text, self.note, self.source, *(self.readout or ())]
        if predict := self.predict:
            texts += [predict.question, *predict.choices, predict.why]
        if task := self.task:
            texts += [task.ask, task.hint, task.done, *(check.label for check in task.checks)]
        return [text for text in texts if text]

    @property
    def digest(self) -> str:
        """A name for what a reader is asked. Answers files hold it, so it must never change for a given step."""
        asked = (
            self.id,
            self.scene and self.scene.to_dict() | {"version": None, "title": None, "note": None},
            self.simulation,
            self.view and self.view.handles,
            self.predict and (self.predict.question, self.predict.choices),
            self.task and self.task.ask,
        )
        return digest_of(asked)


class Lesson(FileObject):
    version: Literal[2]
    title: Title
    summary: Text | None = None
    steps: Annotated[tuple[Step, ...], _at_most(MOST_STEPS, list, "steps")]


def digest_of(value: object) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
