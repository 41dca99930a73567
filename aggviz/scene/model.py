"""The Scene: what the user wrote, checked for shape. `resolve` gives it meaning."""

import json
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, StrictInt, StrictStr, ValidationError

from aggviz.elicitation.response import Reward
from aggviz.elicitation.rules import RuleName
from aggviz.errors import InputError
from aggviz.scene.shape_errors import check_version, explain

VERSION = 1


def _number(value: object) -> int | float | str:
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        raise ValueError('Write a number here, or text such as "1/3".')
    return float(value) if isinstance(value, float) else value


def _constraint(value: object) -> str | tuple[int | float | str, ...]:
    if not isinstance(value, str | list | tuple):
        raise ValueError('Write a constraint as text, such as "a <= 2b", or as a list of numbers.')
    return value if isinstance(value, str) else tuple(map(_number, value))


def _parameter(value: object) -> "ParameterRange | int | float | str":
    return ParameterRange.model_validate(value) if isinstance(value, Mapping | ParameterRange) else _number(value)


WrittenNumber = Annotated[int | float | str, PlainValidator(_number)]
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
    owners: tuple[StrictInt, ...] | None = None
    point: Row | None = None


class Scene(FileObject):
    """An immutable scene. An entry is named by a path, such as `constraints/2` or `agents/0/budget`."""

    version: Literal[1]
    title: StrictStr | None = None
    note: StrictStr | None = None
    dimensions: tuple[StrictStr, ...] = Field(min_length=1)
    constraints: tuple[Annotated[str | Row, PlainValidator(_constraint)], ...] | None = None
    features: tuple[Row, ...] | None = None
    feature_names: tuple[StrictStr, ...] | None = None
    agents: tuple[Agent, ...] = Field(min_length=1)
    aggregation: Aggregation
    relations: tuple[StrictStr, ...] | None = None
    parameters: dict[StrictStr, Annotated[ParameterRange | int | float | str, PlainValidator(_parameter)]] | None = None
    goal: Row | None = None

    @classmethod
    def from_dict(cls, written: object) -> "Scene":
        """A scene from the contents of a scene file. Raises InputError."""
        check_version(written, VERSION, "scene")
        try:
            return cls.model_validate(written)
        except ValidationError as error:
            raise explain(error, cls) from None

    def to_dict(self) -> dict[str, Any]:
        """What a scene file holds: a fresh copy of just what was written."""
        written: dict[str, Any] = json.loads(self.compact_json)
        return written

    def get(self, path: str) -> Any:
        """The entry at a path, as it stands in a file. None for an optional field that is not set."""
        holder, key = _locate(self.to_dict(), path)
        return holder.get(key) if isinstance(holder, dict) else holder[key]

    def set(self, path: str, value: Any) -> "Scene":
        """A copy with one entry replaced. None removes the entry."""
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

    def __hash__(self) -> int:
        return hash(self.compact_json)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scene) and self.compact_json == other.compact_json


def _locate(written: dict[str, Any], path: str) -> tuple[Any, Any]:
    """The list or object that holds an entry, and the entry's key in it."""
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
