"""From what was written to exact numbers. Every fault of meaning is raised here, with its path."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from aggviz.elicitation.response import Reward
from aggviz.elicitation.rules import Rule
from aggviz.errors import InputError, at
from aggviz.geometry.denoising import denoise
from aggviz.geometry.exact import Vector
from aggviz.notation.linear import read_number, read_walls
from aggviz.notation.names import unknown_name
from aggviz.scene.limits import check_limits, check_wall_count
from aggviz.scene.scene import Agent, ParameterRange, Row, Scene


class Parameter(NamedTuple):
    value: Fraction
    low: Fraction
    high: Fraction


@dataclass(frozen=True)
class Prompt:
    reward: Reward
    weights: Vector
    budget: Fraction


@dataclass(frozen=True)
class Resolved:
    parameters: dict[str, Parameter]
    walls: tuple[Vector, ...]
    # For each wall, the index of the entry of `constraints` that it came from. An equality or a chain gives several.
    wall_entries: tuple[int, ...]
    features: tuple[Vector, ...] | None
    # A prompt, or a pinned output.
    agents: tuple[Prompt | Vector, ...]
    rule: Rule
    goal: Vector | None

    def walls_of(self, entry: int) -> list[Vector]:
        """The walls that one entry of the scene's `constraints` gives."""
        return [wall for wall, source in zip(self.walls, self.wall_entries, strict=True) if source == entry]


# Every move of a drag edits the scene that the drag began with.
@lru_cache(maxsize=4)
def resolve(scene: Scene) -> Resolved:
    """The scene in exact numbers, with parameters filled in. A fault of meaning raises InputError with its path."""
    check_limits(scene)
    _check_names(scene)
    parameters = {name: _parameter(name, entry) for name, entry in (scene.parameters or {}).items()}
    reader = _Reader(scene, {name: parameter.value for name, parameter in parameters.items()})
    walls = list(reader.walls())
    features = reader.features()
    agents = [reader.agent(agent, f"agents/{k}") for k, agent in enumerate(scene.agents)]
    rule = reader.rule()
    goal = None if scene.goal is None else denoise(reader.amounts(scene.goal, "goal"))
    if features is not None:
        agents, rule = _denoise_amounts(agents, rule)
    entries = tuple(entry for entry, _ in walls)
    return Resolved(parameters, tuple(wall for _, wall in walls), entries, features, tuple(agents), rule, goal)


def _check_names(scene: Scene) -> None:
    try:
        scene.compact_json.encode()
    except UnicodeEncodeError:
        raise InputError("Some text holds half of a Unicode character. Retype it.") from None
    for index, name in enumerate(scene.dimensions):
        if not name.strip():
            raise InputError("A dimension needs a name. Type one.", f"dimensions/{index}")
        if name in scene.dimensions[:index]:
            raise InputError(f"Two dimensions are called “{name}”. Rename one.", f"dimensions/{index}")
    for index, name in enumerate(scene.fixed or ()):
        if name not in scene.dimensions:
            raise InputError(unknown_name(name, scene.dimensions).cause, f"fixed/{index}")
    for name in scene.parameters or {}:
        if name in scene.dimensions:
            raise InputError(f"“{name}” is also a dimension. Rename one of them.", f"parameters/{name}")
        if not name.strip() or "/" in name:
            raise InputError("A parameter needs a name, without “/”. Rename it.", "parameters")


def _parameter(name: str, entry: ParameterRange | float | str) -> Parameter:
    slider = entry if isinstance(entry, ParameterRange) else ParameterRange(value=entry)
    with at(f"parameters/{name}"):
        value = read_number(slider.value, {})
        high = max(Fraction(1), 2 * value) if slider.max is None else read_number(slider.max, {})
        low = min(Fraction(0), 2 * value) if slider.min is None else read_number(slider.min, {})
        if not low <= value <= high:
            raise InputError("The value lies outside its min and max. Move it, or widen the range.")
    return Parameter(value, low, high)


def _denoise_amounts(agents: list[Prompt | Vector], rule: Rule) -> tuple[list[Prompt | Vector], Rule]:
    """Budgets and outputs are compared with each other, so they are cleaned as one vector."""
    groups = [(agent.budget,) if isinstance(agent, Prompt) else agent for agent in agents]
    clean = iter(denoise(sum(groups, ()) + rule.point))
    agents = [replace(a, budget=next(clean)) if isinstance(a, Prompt) else tuple(islice(clean, len(a))) for a in agents]
    return agents, replace(rule, point=tuple(clean))


@dataclass(frozen=True)
class _Reader:
    scene: Scene
    values: dict[str, Fraction]
    known: dict[float | str, Fraction] = field(default_factory=dict)

    def walls(self) -> Iterator[tuple[int, Vector]]:
        """Each wall, after the index of its entry."""
        count = 0
        for index, entry in enumerate(self.scene.constraints or ()):
            place = f"constraints/{index}"
            with at(place):
                if isinstance(entry, str):
                    walls = read_walls(entry, self.scene.dimensions, self.values)
                else:
                    walls = [self._numbers(entry, place, len(self.scene.dimensions), "dimension")]
                if not all(map(any, walls)):
                    raise InputError("Every coefficient is zero, so this forbids nothing. Change one, or remove it.")
            count += len(walls)
            check_wall_count(self.scene, count)
            yield from ((index, denoise(wall)) for wall in walls)

    def features(self) -> tuple[Vector, ...] | None:
        rows, names = self.scene.features, self.scene.feature_names
        if names is not None:
            _check_length(names, "feature_names", len(rows or ()), "feature")
        if rows is None:
            return None
        if not rows:
            raise InputError("This list is empty. Add a feature, or leave the field out.", "features")
        size = len(self.scene.dimensions)
        return tuple(self._weights(row, f"features/{j}", size, "dimension") for j, row in enumerate(rows))

    def agent(self, agent: Agent, place: str) -> Prompt | Vector:
        if agent.output is not None:
            if (agent.weights, agent.reward, agent.budget) != (None, None, None):
                raise InputError("A pinned output takes no weights, reward or budget. Remove those, or it.", place)
            return self.amounts(agent.output, f"{place}/output")
        if agent.weights is None:
            raise InputError("An agent needs reward weights, or a pinned output. Add one of them.", place)
        if self.scene.features is None:
            raise InputError("Reward weights need features. Add features, or pin this agent's output.", place)
        weights = self._weights(agent.weights, f"{place}/weights", len(self.scene.features), "feature")
        with at(f"{place}/budget"):
            budget = read_number(1 if agent.budget is None else agent.budget, self.values)
            if budget < 0:
                raise InputError("A budget cannot be negative. Use 0 or more.")
        return Prompt(agent.reward or "linear", weights, budget)

    def rule(self) -> Rule:
        written, count = self.scene.aggregation, len(self.scene.agents)
        for name, rule in (("weights", "addition"), ("owners", "owner"), ("point", "point")):
            given, place = getattr(written, name) is not None, f"aggregation/{name}"
            if given and written.rule != rule:
                raise InputError(f"Only the {rule} rule takes “{name}”. Remove it, or change the rule.", place)
            # Only a sum can do without its field: it is then an average.
            if not given and written.rule == rule and rule != "addition":
                raise InputError(f"The {rule} rule needs “{name}”, with an entry per dimension. Add it.", place)
        if written.weights is not None:
            return Rule(written.rule, weights=self._weights(written.weights, "aggregation/weights", count, "agent"))
        if written.point is not None:
            return Rule(written.rule, point=self.amounts(written.point, "aggregation/point"))
        if written.owners is not None:
            _check_length(written.owners, "aggregation/owners", len(self.scene.dimensions), "dimension")
            for index, owner in enumerate(written.owners):
                if not 0 <= owner < count:
                    cause = f"There is no such agent. In a file, agents count from 0 to {count - 1}."
                    raise InputError(cause, f"aggregation/owners/{index}")
        return Rule(written.rule, owners=written.owners or ())

    def amounts(self, row: Row, place: str) -> Vector:
        return self._non_negative(row, place, len(self.scene.dimensions), "dimension")

    def _weights(self, row: Row, place: str, length: int, per: str) -> Vector:
        values = self._non_negative(row, place, length, per)
        if not any(values):
            raise InputError("These numbers are all zero, so they count nothing. Make one positive.", place)
        return denoise(values)

    def _non_negative(self, row: Row, place: str, length: int, per: str) -> Vector:
        values = self._numbers(row, place, length, per)
        for index, value in enumerate(values):
            if value.numerator < 0:
                raise InputError(f"{row[index]} is negative. Use 0 or more.", f"{place}/{index}")
        return values

    def _numbers(self, row: Row, place: str, length: int, per: str) -> Vector:
        _check_length(row, place, length, per)
        values: list[Fraction] = []
        try:
            for entry in row:
                if entry not in self.known:
                    self.known[entry] = read_number(entry, self.values)
                values.append(self.known[entry])
        except InputError as error:
            raise InputError(error.cause, f"{place}/{len(values)}") from None
        return tuple(values)


def _check_length(entries: Sequence[object], place: str, length: int, per: str) -> None:
    if len(entries) != length:
        raise InputError(f"The length is {len(entries)}, but must be {length}. Give one entry per {per}.", place)
