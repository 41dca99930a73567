"""The Scene: what the user wrote, checked for shape. `resolve` gives it meaning."""

import json
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    StrictInt,
    StrictStr,
    ValidationError,
)

from aggviz.elicitation.response import Reward
from aggviz.elicitation.rules import RuleName
from aggviz.errors import InputError
from aggviz.scene.entries import number_entry, plain_integer, wall_entry
from aggviz.scene.shape_errors import check_version, explain
from aggviz.text import counted, quoted, short_repr

VERSION = 1


def _parameter(value: object) -> "ParameterRange | int | float | str":
    return ParameterRange.model_validate(value) if isinstance(value, Mapping | ParameterRange) else number_entry(value)


WrittenNumber = Annotated[int | float | str, PlainValidator(number_entry)]
Row = tuple[WrittenNumber, ...]


class FileObject(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


def compact_json(whole: FileObject) -> str:
    """Just what was written: a field that is not set is left out."""

    def fields(part: FileObject) -> dict[str, Any]:
        return {name: value for name in type(part).model_fields if (value := getattr(part, name)) is not None}

    return json.dumps(whole, default=fields, ensure_ascii=False, separators=(",", ":"))


class ParameterRange(FileObject):
    value: WrittenNumber
    min: WrittenNumber | None = None
    max: WrittenNumber | None = None


class Agent(FileObject):
    name: StrictStr | None = None
    weights: Row | None = None
    reward: Reward | None = None
    budget: WrittenNumber | None = None
    output: Row | None = None


class Aggregation(FileObject):
    rule: RuleName
    weights: Row | None = None
    owners: tuple[Annotated[StrictInt, BeforeValidator(plain_integer)], ...] | None = None
    point: Row | None = None


class Scene(FileObject):
    """An immutable scene. An entry is named by a path, such as `constraints/2` or `agents/0/budget`."""

    version: Annotated[Literal[1], BeforeValidator(plain_integer)]
    title: StrictStr | None = None
    note: StrictStr | None = None
    dimensions: tuple[StrictStr, ...] = Field(min_length=1)
    constraints: tuple[Annotated[str | Row, PlainValidator(wall_entry)], ...] | None = None
    features: tuple[Row, ...] | None = None
    feature_names: tuple[StrictStr, ...] | None = None
    agents: tuple[Agent, ...] = Field(min_length=1)
    aggregation: Aggregation
    relations: tuple[StrictStr, ...] | None = None
    fixed: tuple[StrictStr, ...] | None = None
    parameters: dict[StrictStr, Annotated[ParameterRange | int | float | str, PlainValidator(_parameter)]] | None = None
    goal: Row | None = None

    def __init__(self, /, *unnamed: object, **fields: Any) -> None:
        """A scene from the fields of a scene file, by name. A fault in their shape raises InputError."""
        if unnamed:
            raise InputError("Scene takes its fields by name. For a dict, use Scene.from_dict; for a file, analyse.")
        try:
            super().__init__(**fields)
        except ValidationError as error:
            raise explain(error, Scene) from None

    @classmethod
    def from_dict(cls, written: object) -> "Scene":
        """Make a scene. This checks its shape; `analyse` checks its meaning.

        Args:
            written: What a scene file holds. Numbers may also be Fractions or NumPy's, and lists may be arrays.

        Returns:
            The scene.

        Raises:
            InputError: With the path of the entry at fault.
        """
        fields = check_version(written, VERSION, "scene")
        return cls(**{str(name): value for name, value in fields.items()})

    def to_dict(self) -> dict[str, Any]:
        """What a scene file holds: a fresh copy of just what was written."""
        written: dict[str, Any] = json.loads(self.compact_json)
        return written

    def get(self, path: str) -> Any:
        """Read one entry.

        Args:
            path: Its place, such as `features/0/2`. Indices count from 0.

        Returns:
            The entry as it stands in a file. None for an optional field that is not set.
        """
        holder, key = _locate(self.to_dict(), path)
        return holder.get(key) if isinstance(holder, dict) else holder[key]

    def set(self, path: str, value: Any) -> "Scene":
        """Change one entry, in a copy.

        Args:
            path: Its place, such as `agents/1/budget`. Indices count from 0.
            value: The new entry, or None to remove it.

        Returns:
            The changed scene.

        Raises:
            InputError: If there is no such place, or the value has the wrong shape for it.
        """
        written = self.to_dict()
        holder, key = _locate(written, path)
        if value is None and isinstance(holder, list):
            del holder[key]
        else:
            holder[key] = value
        return Scene.from_dict(written)

    @cached_property
    def compact_json(self) -> str:
        return compact_json(self)

    @cached_property
    def agent_names(self) -> tuple[str, ...]:
        return tuple(agent.name or f"agent {k}" for k, agent in enumerate(self.agents, 1))

    @cached_property
    def feature_labels(self) -> tuple[str, ...]:
        return self.feature_names or tuple(f"feature {j + 1}" for j in range(len(self.features or ())))

    def __repr__(self) -> str:
        parts = [counted(len(self.dimensions), "dimension"), counted(len(self.agents), "agent"), self.aggregation.rule]
        if self.title:
            parts.insert(0, quoted(self.title))
        return short_repr("Scene", ", ".join(parts))

    def __str__(self) -> str:
        return repr(self)

    def __hash__(self) -> int:
        return hash(self.compact_json)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scene) and self.compact_json == other.compact_json


def _locate(written: dict[str, Any], path: str) -> tuple[Any, Any]:
    """The list or object that holds an entry, and the entry's key in it."""
    if not isinstance(path, str):
        raise InputError('A path is text, such as "features/0/2".')
    holder: Any = written
    *parents, last = path.split("/")
    try:
        for part in parents:
            holder = holder[int(part) if isinstance(holder, list) else part]
        if isinstance(holder, dict):
            return holder, last
        if isinstance(holder, list) and 0 <= int(last) < len(holder):
            return holder, int(last)
    except (LookupError, ValueError, TypeError):
        pass
    raise InputError("The scene has no such entry. Paths look like features/0/2, and count from 0.", path)
