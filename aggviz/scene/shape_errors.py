"""Faults in the shape of a file, in words that name the place and the cure."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from aggviz.errors import InputError
from aggviz.scene.entries import plain_integer

_CURES = {
    "missing": "This field is missing. Add it.",
    "too_short": "This list is empty. Add at least one entry.",
    "tuple_type": "Write a list here, in square brackets.",
    "model_type": "Write an object here, in curly brackets.",
    "dict_type": "Write an object here, in curly brackets.",
    "string_type": "Write text here, in double quotes.",
    "string_unicode": "This text holds half of a Unicode character. Retype it.",
    "int_type": "Write a whole number here.",
}


class ShapeError(InputError):
    """`faults` holds all of pydantic's complaints, of which the message gives one."""

    def __init__(self, cause: str, place: str = "", faults: Sequence[ErrorDetails] = ()) -> None:
        super().__init__(cause, place)
        self.faults = faults


def check_version(written: object, newest: int, kind: str) -> Mapping[object, object]:
    """The file's fields. Its version is checked before all else, since a newer format may have any shape."""
    if not isinstance(written, Mapping):
        raise InputError(f'A {kind} is one JSON object, which begins like {{"version": {newest}, …')
    version = plain_integer(written.get("version"))
    if isinstance(version, bool) or not isinstance(version, int | float) or not version >= 1:
        raise InputError(f'A {kind} states its format as a number. Write "version": {newest}.', "version")
    if version > newest:
        raise InputError(
            f"This {kind} is in a newer format than version {newest}. Update aggviz to open it.", "version"
        )
    return written


def explain(error: ValidationError, root: type[BaseModel]) -> InputError:
    """The most telling of pydantic's complaints about a `root`."""
    faults = list(_faults(error))
    # A misspelt field is also a missing one, and the misspelling says more.
    fault = min(faults, key=lambda fault: fault["type"] != "extra_forbidden")
    place = "/".join(map(str, fault["loc"]))
    return ShapeError(_cause(fault, root), place, faults)


def _faults(error: ValidationError) -> Iterator[ErrorDetails]:
    """A scene inside a lesson raises for itself. Its faults are the lesson's, further down the path."""
    for fault in error.errors():
        inner = fault.get("ctx", {}).get("error")
        if isinstance(inner, ShapeError):
            for nested in inner.faults:
                yield nested | {"loc": fault["loc"] + nested["loc"]}
        else:
            yield fault


def _cause(fault: ErrorDetails, root: type[BaseModel]) -> str:
    if fault["type"] == "extra_forbidden":
        name = str(fault["loc"][-1])
        holder = root
        for part in fault["loc"][:-1]:
            if field := holder.model_fields.get(str(part)):
                holder = next(_models_in(field.annotation), holder)
        if any(name in model.model_fields for model in _models_in(root)):
            return f"The field “{name}” does not belong here. Move it or remove it."
        nearest = get_close_matches(name.lower()[:50], holder.model_fields, 1, cutoff=0)[0]
        return f"Unknown field “{name}”. The nearest known name is “{nearest}”."
    if fault["type"] == "literal_error":
        return f"Unknown choice. Use {fault['ctx']['expected']}."
    return _CURES.get(fault["type"], fault["msg"].removeprefix("Value error, "))


def _models_in(annotation: object) -> Iterator[type[BaseModel]]:
    """The models that an annotation names, each before those that it holds."""
    inner = get_args(annotation)
    if not inner and isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
        inner = tuple(field.annotation for field in annotation.model_fields.values())
    for part in inner:
        yield from _models_in(part)
