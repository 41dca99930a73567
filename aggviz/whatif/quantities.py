"""The single numbers in a scene, and the scene with some of them changed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction
from functools import cached_property
from typing import Any

from aggviz.errors import InputError, at
from aggviz.geometry.exact import Vector
from aggviz.notation.linear import read_walls
from aggviz.notation.names import for_reading
from aggviz.notation.writing import write_number, write_wall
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
        """The scene with other values at these paths. The result may be one that `resolve` refuses."""
        draft = self.scene.to_dict()
        parameters = {name: parameter.value for name, parameter in self.resolved.parameters.items()}
        multiples: dict[int, dict[int, Fraction]] = {}
        for path, value in values.items():
            match path.split("/"):
                case ["parameters", name]:
                    parameters[name] = value
                    _, low, high = self.resolved.parameters[name]
                    slider = written((value, min(low, value), max(high, value)))
                    draft["parameters"][name] = dict(zip(("value", "min", "max"), slider, strict=True))
                case ["constraints", entry, dimension] if isinstance(draft["constraints"][int(entry)], str):
                    multiples.setdefault(int(entry), {})[int(dimension)] = value
                case ["aggregation", "weights", agent]:
                    weights = draft["aggregation"].setdefault("weights", written(self._shares))
                    weights[int(agent)] = write_number(value)
                case parts:
                    _put(draft, parts, write_number(value))
        # An equality or a chain is split into its walls, which moves the entries after it.
        for index in sorted(multiples, reverse=True):
            draft["constraints"][index : index + 1] = self._rewritten(index, multiples[index], parameters)
        return Scene.from_dict(draft)

    def _rewritten(self, index: int, multiples: dict[int, Fraction], parameters: dict[str, Fraction]) -> Iterator[str]:
        with at(f"constraints/{index}"):
            walls = read_walls(self.scene.get(f"constraints/{index}"), self.scene.dimensions, parameters)
        for wall, before in zip(walls, self.resolved.walls_of(index), strict=True):
            changed = list(wall)
            for i, multiple in multiples.items():
                changed[i] = multiple * _sign(before[i])
            yield write_wall(changed, self.scene.dimensions)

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
            for i, column in enumerate(zip(*self.resolved.walls_of(index), strict=True)):
                path, name = f"constraints/{index}/{i}", self.scene.dimensions[i]
                sizes = {abs(value) for value in column if value}
                if not isinstance(entry, str):
                    span = max(Fraction(2), 2 * abs(column[0]))
                    yield Quantity(path, f"coefficient of {name} in constraint {index + 1}", column[0], -span, span)
                elif len(sizes) == 1:
                    yield self._amount(path, f"multiple of {name} in “{for_reading(entry)}”", sizes.pop())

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
        return Quantity(path, label, value, Fraction(0), scale if is_probability else 2 * scale)


def _sign(value: Fraction) -> int:
    if value == 0:
        return 0
    return 1 if value > 0 else -1


def _put(holder: Any, path: list[str], entry: object) -> None:
    *parents, last = [int(part) if part.isdigit() else part for part in path]
    for key in parents:
        holder = holder[key]
    holder[last] = entry
