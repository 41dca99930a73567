"""The single numbers in a scene, and the scene with some of them changed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction
from functools import cached_property
from typing import Any

from aggviz.errors import InputError, at
from aggviz.geometry.exact import Vector
from aggviz.notation.multiples import WrittenWall
from aggviz.notation.pasted import wall_for_reading
from aggviz.notation.writing import write_number
from aggviz.scene.edits import written
from aggviz.scene.resolve import Prompt, resolve
from aggviz.scene.scene import Scene


@dataclass(frozen=True)
class Quantity:
    """One number. `low` and `high` make a natural range to vary it over."""

    path: str
    label: str
    value: Fraction
    low: Fraction
    high: Fraction


class Quantities:
    """Paths are the scene's own. In a wall written as text, `constraints/l/i` is the multiple of dimension i,
    on whichever side it stands.
    """

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.resolved = resolve(scene)

    @cached_property
    def by_path(self) -> dict[str, Quantity]:
        parts = (self._parameters(), self._features(), self._walls(), self._agents(), self._rule_and_goal())
        return {quantity.path: quantity for part in parts for quantity in part}

    def find(self, name: str) -> Quantity:
        """By path, or a parameter by its name."""
        for path in (f"parameters/{name}", name):
            if path in self.by_path:
                return self.by_path[path]
        known = [path.removeprefix("parameters/") for path in self.by_path]
        nearest = get_close_matches(name[:100], known[:500], 1, cutoff=0)[0]
        raise InputError(f"The scene has no number “{name}”. Give a parameter’s name, or a path such as “{nearest}”.")

    def changed(self, values: Mapping[str, Fraction]) -> Scene:
        """The scene with other values at these paths, and all else as written. `resolve` may refuse the result."""
        draft = self.scene.to_dict()
        parameters = dict(self._parameter_values)
        multiples: dict[int, dict[str, Fraction]] = {}
        for path, value in values.items():
            match path.split("/"):
                case ["parameters", name]:
                    parameters[name] = value
                    draft["parameters"][name] = self._slider(name, value)
                case ["constraints", entry, dimension] if int(entry) in self._written_walls:
                    multiples.setdefault(int(entry), {})[self.scene.dimensions[int(dimension)]] = value
                case ["aggregation", "weights", agent]:
                    weights = draft["aggregation"].setdefault("weights", written(self._shares))
                    weights[int(agent)] = write_number(value)
                case parts:
                    _put(draft, parts, write_number(value))
        for index, wanted in multiples.items():
            with at(f"constraints/{index}"):
                draft["constraints"][index] = self._written_walls[index].changed(wanted, parameters)
        return Scene.from_dict(draft)

    def _slider(self, name: str, value: Fraction) -> dict[str, object]:
        """Its ends stay put, unless the value lies past one."""
        entry, (_, low, high) = self.scene.get(f"parameters/{name}"), self.resolved.parameters[name]
        ends = {"min": write_number(low), "max": write_number(high)}
        slider: dict[str, object] = ends | (entry if isinstance(entry, dict) else {}) | {"value": write_number(value)}
        if not low <= value <= high:
            slider["min" if value < low else "max"] = slider["value"]
        return slider

    @cached_property
    def _parameter_values(self) -> dict[str, Fraction]:
        return {name: parameter.value for name, parameter in self.resolved.parameters.items()}

    @cached_property
    def _written_walls(self) -> dict[int, WrittenWall]:
        entries = enumerate(self.scene.constraints or ())
        names = self.scene.dimensions, self.scene.parameters or ()
        return {index: WrittenWall(entry, *names) for index, entry in entries if isinstance(entry, str)}

    @property
    def _shares(self) -> Vector:
        return self.resolved.rule.shares(len(self.scene.agents))

    def _parameters(self) -> Iterator[Quantity]:
        for name, (value, low, high) in self.resolved.parameters.items():
            yield Quantity(f"parameters/{name}", name, value, low, high if high > low else low + 1)

    def _features(self) -> Iterator[Quantity]:
        for j, row in enumerate(self.resolved.features or ()):
            labels = [f"worth of {name} to “{self.scene.feature_labels[j]}”" for name in self.scene.dimensions]
            yield from self._row(f"features/{j}", labels, row)

    def _walls(self) -> Iterator[Quantity]:
        for index, entry in enumerate(self.scene.constraints or ()):
            if isinstance(entry, str):
                yield from self._multiples(index, wall_for_reading(entry))
                continue
            (wall,) = self.resolved.walls_of(index)
            for i, (name, value) in enumerate(zip(self.scene.dimensions, wall, strict=True)):
                label, span = f"coefficient of {name} in constraint {index + 1}", max(Fraction(2), 2 * abs(value))
                yield Quantity(f"constraints/{index}/{i}", label, value, -span, span)

    def _multiples(self, index: int, text: str) -> Iterator[Quantity]:
        wall = self._written_walls[index]
        multiples = wall.multiples(self._parameter_values)
        for i, name in enumerate(self.scene.dimensions):
            if name in multiples:
                which = f"the first {name}" if wall.repeats(name) else name
                yield self._amount(f"constraints/{index}/{i}", f"multiple of {which} in “{text}”", multiples[name])

    def _agents(self) -> Iterator[Quantity]:
        for k, (name, agent) in enumerate(zip(self.scene.agent_names, self.resolved.agents, strict=True)):
            if isinstance(agent, Prompt):
                labels = [f"{name}’s reward for “{feature}”" for feature in self.scene.feature_labels]
                yield from self._row(f"agents/{k}/weights", labels, agent.weights)
                yield self._amount(f"agents/{k}/budget", f"{name}’s budget", agent.budget)
            else:
                yield from self._output(f"agents/{k}/output", name, agent)

    def _rule_and_goal(self) -> Iterator[Quantity]:
        if self.resolved.rule.name == "addition":
            labels = [f"{name}’s weight in the sum" for name in self.scene.agent_names]
            yield from self._row("aggregation/weights", labels, self._shares)
        yield from self._output("aggregation/point", "the team", self.resolved.rule.point)
        yield from self._output("goal", "the goal", self.resolved.goal or ())

    def _output(self, path: str, whose: str, amounts: Vector) -> Iterator[Quantity]:
        return self._row(path, [f"{whose}’s amount of {name}" for name in self.scene.dimensions], amounts)

    def _row(self, path: str, labels: Sequence[str], values: Vector) -> Iterator[Quantity]:
        """Verdicts change where one entry passes another, so each range goes well past the row's largest."""
        largest = max(values, default=Fraction(0))
        return (self._amount(f"{path}/{index}", labels[index], value, largest) for index, value in enumerate(values))

    def _amount(self, path: str, label: str, value: Fraction, largest: Fraction = Fraction(0)) -> Quantity:
        scale = max(value, largest, Fraction(1))
        is_probability = self.scene.features is None and scale == 1
        return Quantity(path, label, value, min(Fraction(0), 2 * value), scale if is_probability else 2 * scale)


def _put(holder: Any, path: list[str], entry: object) -> None:
    *parents, last = [int(part) if part.isdigit() else part for part in path]
    for key in parents:
        holder = holder[key]
    holder[last] = entry
