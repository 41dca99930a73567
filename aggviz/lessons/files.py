"""Lesson files and links: reading them, and writing them to be read by people."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import ValidationError

from aggviz.errors import InputError
from aggviz.lessons.formulas import dollars_matter
from aggviz.lessons.lesson import VERSION, Lesson, Step
from aggviz.lessons.validation import check_writing
from aggviz.scene.files import read_json
from aggviz.scene.limits import MOST_BYTES
from aggviz.scene.scene import FileObject, compact_json
from aggviz.scene.shape_errors import check_version, explain

_IN_STEP = re.compile(r"steps/(\d+)(?:/(.*))?", re.DOTALL)
_LONGEST_MESSAGE = 400
_LINE = 110


def read_lesson(content: bytes | str) -> Lesson:
    """A fault in what is written raises InputError, which names the step, the field and the cause."""
    written = None
    try:
        refuse_page(content, "the lesson file that Share saves")
        written = read_json(content)
        return _checked(written)
    except InputError as error:
        raise printable(InputError(error.cause, _named(error.place, written))) from None


def refuse_page(content: bytes | str, wanted: str) -> None:
    """A published page is easily taken for the file that belongs with it."""
    if isinstance(content, bytes) and content[:9].lower() == b"<!doctype":
        raise InputError(f"This is a web page. Give {wanted}, which ends in .json.")


def printable(error: InputError) -> InputError:
    return InputError(_printable(error.cause), _printable(error.place))


def fault_in_step(error: InputError, index: int, title: str) -> InputError:
    """A fault that takes an analysis to find, in the words of one that is found on opening."""
    return printable(InputError(error.cause, _step_place(index, title, error.place)))


def write_readably(whole: FileObject) -> str:
    """JSON with a line for each short entry."""
    compact = compact_json(whole)
    text = _laid_out(json.loads(compact), "") + "\n"
    # Indentation must not push a file past the size that can be opened again.
    return text if len(text.encode()) <= MOST_BYTES else compact


def _checked(written: Any) -> Lesson:
    check_version(written, VERSION, "lesson")
    if "dimensions" in written and "steps" not in written:
        raise InputError("This is a scene, not a lesson. Open it in Explore, and add it to a lesson from Share.")
    if "answers" in written and "steps" not in written:
        raise InputError("These are a student’s answers, not a lesson. Mark them with “aggviz mark”.")
    is_first_version = written["version"] == 1
    try:
        lesson = Lesson.model_validate(written | {"version": VERSION} if is_first_version else written)
    except ValidationError as error:
        raise explain(error, Lesson) from None
    steps = tuple(_with_ids([_without_formulas(step) if is_first_version else step for step in lesson.steps]))
    for index, step in enumerate(steps):
        try:
            check_writing(step)
        except InputError as error:
            raise InputError(error.cause, f"steps/{index}/{error.place}") from None
    return lesson.model_copy(update={"steps": steps})


def _without_formulas(step: Step) -> Step:
    """Version 1 had none, so its text must stay as it was typed."""
    return step.model_copy(update={"plain_dollars": True}) if any(map(dollars_matter, step.texts)) else step


def _with_ids(steps: Sequence[Step]) -> Iterator[Step]:
    """A step with no id, or a pasted copy of another, gets the first free number from its own."""
    taken, seen = {step.id for step in steps}, {""}
    for number, step in enumerate(steps, 1):
        if step.id in seen:
            while str(number) in taken:
                number += 1
            step = step.model_copy(update={"id": str(number)})
            taken.add(step.id)
        seen.add(step.id)
        yield step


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
