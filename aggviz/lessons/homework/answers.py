"""The file that a student hands in."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, Field, TypeAdapter, ValidationError, field_validator

from aggviz.errors import InputError
from aggviz.lessons.files import printable, refuse_page
from aggviz.lessons.lesson import LONGEST_TITLE, MOST_STEPS, Index, Title
from aggviz.scene.files import holds_lesson, read_json
from aggviz.scene.scene import FileObject
from aggviz.scene.shape_errors import check_version, explain
from aggviz.text import one_line

VERSION = 1


class StepAnswer(FileObject):
    choice: Index | None = None
    # The whole scene or simulation, as the student left it. A fault in it costs only this step's mark.
    picture: dict[str, Any] | None = None


class HandIn(FileObject):
    version: Literal[1]
    # The title, for people, and `homework_name`, for marking.
    lesson: Title
    homework: Title
    name: Title
    saved: Title
    answers: Annotated[dict[Title, StepAnswer], Field(max_length=MOST_STEPS)]

    @field_validator("name")
    @classmethod
    def _is_given(cls, name: str) -> str:
        if not tidy_name(name):
            raise ValueError("The student’s name is empty.")
        return tidy_name(name)

    @field_validator("saved")
    @classmethod
    def _in_utc(cls, saved: str) -> str:
        """So that two times compare as text."""
        try:
            return time_text(TypeAdapter(AwareDatetime).validate_python(saved))
        except (ValidationError, OverflowError):
            raise ValueError("This is not a time such as 2026-03-01T09:30:00Z.") from None


def tidy_name(name: str) -> str:
    return " ".join(one_line(name).encode(errors="replace").decode().split())[:LONGEST_TITLE]


def time_text(time: datetime) -> str:
    return time.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def read_hand_in(content: bytes) -> HandIn:
    try:
        refuse_page(content, "the file that “Hand in” saves")
        written = read_json(content)
        if not isinstance(written, dict) or "answers" not in written:
            kind = "a lesson, and " if holds_lesson(written) else ""
            raise InputError(f"This is {kind}not a file that “Hand in” saved.")
        check_version(written, VERSION, "file of answers")
        return HandIn.model_validate(written)
    except ValidationError as error:
        raise printable(explain(error, HandIn)) from None
    except InputError as error:
        raise printable(error) from None
