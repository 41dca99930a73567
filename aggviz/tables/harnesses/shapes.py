"""Checking that a part of a log has the shape that its harness gives it."""

from typing import TypeVar

from pydantic import BaseModel, ValidationError

from aggviz.errors import InputError
from aggviz.text import quoted

Shape = TypeVar("Shape", bound=BaseModel)


def shaped(shape: type[Shape], value: object, harness: str, place: str) -> Shape:
    try:
        return shape.model_validate(value)
    except ValidationError as error:
        path = error.errors()[0]["loc"]
        part = f"The field {quoted(str(path[0]))}" if path else "This"
        raise InputError(f"{part} is not as {harness} writes it. Give the log as it was saved.", place) from None
