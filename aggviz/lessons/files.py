"""Lesson files and links: reading them, and writing them to be read by people."""

import json
import re
from typing import Any

from pydantic import ValidationError

from aggviz.errors import InputError
from aggviz.lessons.lesson import VERSION, Lesson
from aggviz.lessons.validation import check_writing
from aggviz.scene.files import read_json
from aggviz.scene.limits import MOST_BYTES
from aggviz.scene.scene import compact_json
from aggviz.scene.shape_errors import check_version, explain

_IN_STEP = re.compile(r"steps/(\d+)(?:/(.*))?", re.DOTALL)
_LONGEST_MESSAGE = 400
_LINE = 110


def read_lesson(content: bytes | str) -> Lesson:
    """A fault in what is written raises InputError, which names the step, the field and the cause."""
    written = None
    try:
        written = read_json(content)
        return _checked(written)
    except InputError as error:
        raise InputError(_printable(error.cause), _printable(_named(error.place, written))) from None


def fault_in_step(error: InputError, index: int, title: str) -> str:
    """A fault that is found when its step is shown, in the words of one that is found on opening."""
    return f"{_printable(_step_place(index, title, error.place))}: {_printable(error.cause)}"


def write_lesson(lesson: Lesson) -> str:
    """JSON with a line for each short entry."""
    compact = compact_json(lesson)
    text = _laid_out(json.loads(compact), "") + "\n"
    # Indentation must not push a lesson past the size that can be opened again.
    return text if len(text.encode()) <= MOST_BYTES else compact


def _checked(written: Any) -> Lesson:
    check_version(written, VERSION, "lesson")
    if "dimensions" in written and "steps" not in written:
        raise InputError("This is a scene, not a lesson. Open it on the Explore page, and add it to your talk there.")
    try:
        lesson = Lesson.model_validate(written)
    except ValidationError as error:
        raise explain(error, Lesson) from None
    for index, step in enumerate(lesson.steps):
        try:
            check_writing(step)
        except InputError as error:
            raise InputError(error.cause, f"steps/{index}/{error.place}") from None
    return lesson


def _named(place: str, written: Any) -> str:
    """`steps/1/task/hint` as `step 2 “Its title”, task/hint`."""
    found = _IN_STEP.fullmatch(place)
    if not found:
        return place
    index = int(found[1])
    step = written["steps"][index]
    title = step.get("title") if isinstance(step, dict) else None
    return _step_place(index, title, found[2])


def _step_place(index: int, title: object, field: str | None) -> str:
    name = f"step {index + 1}"
    if isinstance(title, str) and title:
        name += f" “{title[:60]}”"
    return f"{name}, {field}" if field else name


def _printable(text: str) -> str:
    """A message can quote the file, which may hold long names or half characters."""
    half = _LONGEST_MESSAGE // 2
    short = text if len(text) <= _LONGEST_MESSAGE else f"{text[:half]}…{text[-half:]}"
    return short.encode(errors="replace").decode()


def _laid_out(value: Any, indent: str) -> str:
    text, inner = json.dumps(value, ensure_ascii=False), indent + "  "
    if len(indent + text) <= _LINE or not isinstance(value, dict | list):
        return text
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + _laid_out(entry, inner) for entry in value) + f"\n{indent}]"
    lines = (f"{inner}{_laid_out(name, '')}: {_laid_out(entry, inner)}" for name, entry in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
