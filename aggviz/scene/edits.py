"""Changes to a scene's structure. Each is a pure function that keeps every dependent list the right length."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from aggviz.elicitation.rules import RuleName
from aggviz.errors import InputError
from aggviz.geometry.exact import Vector, unit
from aggviz.notation.names import names_in, read_name, reverse_comparison
from aggviz.notation.relations import split_kind, written_arguments, written_kind
from aggviz.notation.writing import write_number, write_wall
from aggviz.scene.resolve import Prompt, resolve
from aggviz.scene.scene import Scene

_Written = dict[str, Any]


def append(scene: Scene, field: str, entry: object) -> Scene:
    return scene.set(field, [*(scene.get(field) or ()), entry])


def written(values: Vector) -> list[int | float | str]:
    return [write_number(value) for value in values]


def add_dimension(scene: Scene) -> Scene:
    draft = scene.to_dict()
    for row in _rows_by_dimension(draft):
        row.append(0)
    if "owners" in draft["aggregation"]:
        draft["aggregation"]["owners"].append(0)
    draft["dimensions"].append(_unused(scene, "xyz"[len(scene.dimensions) :], "x", len(scene.dimensions) + 1))
    return Scene.from_dict(draft)


def remove_dimension(scene: Scene, index: int) -> Scene:
    """Walls, ladders and exclusions keep what they say of the others. Other relations that name this one go."""
    draft, resolved = scene.to_dict(), resolve(scene)
    name = draft["dimensions"].pop(index)
    for row in _rows_by_dimension(draft):
        del row[index]
    if "owners" in draft["aggregation"]:
        del draft["aggregation"]["owners"][index]
    if "relations" in draft:
        draft["relations"] = list(filter(None, (_relation_without(text, name) for text in draft["relations"])))
    draft["fixed"] = [other for other in scene.fixed or () if other != name] or None
    entries = []
    for source, entry in enumerate(draft.pop("constraints", ())):
        walls = [wall[:index] + wall[index + 1 :] for wall in resolved.walls_of(source)]
        if isinstance(entry, str) and name in names_in(entry):
            entries += [write_wall(wall, draft["dimensions"]) for wall in walls if any(c > 0 for c in wall)]
        elif all(map(any, walls)):
            entries.append(entry)
    for row, values in zip(draft.get("features", ()), resolved.features or (), strict=True):
        _keep_positive(row, values, index)
    return Scene.from_dict({**draft, "constraints": entries or None})


def _relation_without(text: str, name: str) -> str:
    kind, rest = split_kind(text)
    if name not in names_in(rest):
        return text
    if written_kind(text) not in ("ladder", "exclusive"):
        return ""
    others = [argument for argument in written_arguments(text) if read_name(argument) != name]
    return f"{kind}({', '.join(others)})" if len(others) > 1 else ""


def set_fixed(scene: Scene, name: str, is_fixed: bool) -> Scene:
    others = [other for other in scene.fixed or () if other != name]
    return scene.set("fixed", [*others, name] if is_fixed else others or None)


def add_feature(scene: Scene) -> Scene:
    draft = scene.to_dict()
    rows = draft.setdefault("features", [])
    size = len(scene.dimensions)
    rows.append(list(unit(size, len(rows) % size)))
    if "feature_names" in draft:
        draft["feature_names"].append(f"feature {len(rows)}")
    for agent in draft["agents"]:
        if "weights" in agent:
            agent["weights"].append(0)
    return Scene.from_dict(draft)


def remove_feature(scene: Scene, index: int, outputs: Sequence[Vector]) -> Scene:
    """Without the last feature no reward is left, so the agents are pinned at their `outputs`."""
    if len(scene.features or ()) == 1:
        return with_features(scene, None, outputs)
    draft = scene.to_dict()
    del draft["features"][index]
    if "feature_names" in draft:
        del draft["feature_names"][index]
    for agent, prompt in zip(draft["agents"], resolve(scene).agents, strict=True):
        if isinstance(prompt, Prompt):
            del agent["weights"][index]
            _keep_positive(agent["weights"], prompt.weights, index)
    return Scene.from_dict(draft)


def with_features(scene: Scene, features: Sequence[Vector] | None, outputs: Sequence[Vector]) -> Scene:
    """Other features, with every agent pinned at its output."""
    for agent, output in enumerate(outputs):
        scene = pin(scene, agent, output)
    rows = None if features is None else [written(row) for row in features]
    return scene.set("feature_names", None).set("features", rows)


def add_agent(scene: Scene) -> Scene:
    if scene.features is None:
        agent = {"output": [0.5] * len(scene.dimensions)}
    else:
        agent = {"weights": [1] * len(scene.features)}
    if weights := scene.aggregation.weights:
        scene = append(scene, "aggregation/weights", weights[-1])
    return append(scene, "agents", agent)


def remove_agent(scene: Scene, index: int) -> Scene:
    """The first agent that is left takes over any dimensions that this one owned."""
    draft = scene.to_dict()
    del draft["agents"][index]
    rule = draft["aggregation"]
    if "weights" in rule:
        del rule["weights"][index]
        _keep_positive(rule["weights"], resolve(scene).rule.weights, index)
    if "owners" in rule:
        others = [agent for agent in range(len(scene.agents)) if agent != index]
        rule["owners"] = [0 if owner == index else others.index(owner) for owner in rule["owners"]]
    return Scene.from_dict(draft)


def pin(scene: Scene, agent: int, output: Vector) -> Scene:
    if scene.agents[agent].output is not None:
        return scene
    return scene.set(f"agents/{agent}", {"name": scene.agents[agent].name, "output": written(output)})


def unpin(scene: Scene, agent: int, output: Vector, weights: Vector | None) -> Scene:
    """Prompt a pinned agent instead: with the weights that elicit its output, if any do."""
    prompt = {"weights": written(weights) if weights else [1] * len(scene.features or ())}
    return scene.set(
        f"agents/{agent}", {"name": scene.agents[agent].name, "budget": write_number(sum(output)), **prompt}
    )


def set_rule(scene: Scene, rule: RuleName, aggregate: Vector) -> Scene:
    """A placed point starts at the present `aggregate`, and owners take the dimensions in turn."""
    starts: dict[RuleName, _Written] = {
        "owner": {"owners": [i % len(scene.agents) for i in range(len(scene.dimensions))]},
        "point": {"point": written(aggregate)},
    }
    if rule == scene.aggregation.rule:
        return scene
    return scene.set("aggregation", {"rule": rule, **starts.get(rule, {})})


def flip_wall(scene: Scene, wall: int) -> Scene:
    """Forbid the other side of one wall."""
    resolved = resolve(scene)
    source = resolved.wall_entries[wall]
    entry = scene.get(f"constraints/{source}")
    if isinstance(entry, str) and resolved.wall_entries.count(source) == 1:
        return scene.set(f"constraints/{source}", reverse_comparison(entry))
    return replace_wall(scene, wall, tuple(-value for value in resolved.walls[wall]))


def replace_wall(scene: Scene, wall: int, values: Vector | None) -> Scene:
    """Rewrite one wall, or with None delete it. A chain or an equality is split up first."""
    resolved = resolve(scene)
    source = resolved.wall_entries[wall]
    entries = scene.get("constraints")
    walls = [values if w == wall else old for w, old in enumerate(resolved.walls) if resolved.wall_entries[w] == source]
    as_text = isinstance(entries[source], str)
    entries[source : source + 1] = [write_wall(w, scene.dimensions) if as_text else written(w) for w in walls if w]
    return scene.set("constraints", entries or None)


def add_parameter(scene: Scene) -> Scene:
    added = {_unused(scene, "qrst", "q", 2): {"value": 0.5, "min": 0, "max": 1}}
    return scene.set("parameters", (scene.get("parameters") or {}) | added)


def set_parameter(scene: Scene, name: str, value: float | str) -> Scene:
    """A bare value gets its present range written down, so that the slider's ends stay put."""
    entry, (_, low, high) = scene.get(f"parameters/{name}"), resolve(scene).parameters[name]
    ends = {"min": write_number(low), "max": write_number(high)}
    return scene.set(f"parameters/{name}", ends | (entry if isinstance(entry, dict) else {}) | {"value": value})


def remove_parameter(scene: Scene, name: str) -> Scene:
    others = {other: entry for other, entry in scene.get("parameters").items() if other != name}
    without = scene.set("parameters", others or None)
    try:
        resolve(without)
    except InputError:
        raise InputError(f"“{name}” is still in use. Replace it with a number first.", f"parameters/{name}") from None
    return without


def _rows_by_dimension(draft: _Written) -> list[list[Any]]:
    rows = [*draft.get("constraints", ()), *draft.get("features", ()), draft["aggregation"].get("point")]
    rows += [draft.get("goal"), *(agent.get("output") for agent in draft["agents"])]
    return [row for row in rows if isinstance(row, list)]


def _keep_positive(row: list[Any], values: Vector, removed: int) -> None:
    """A row that has lost its only positive entry counts the rest equally."""
    if not any(values[:removed] + values[removed + 1 :]):
        row[:] = [1] * len(row)


def _unused(scene: Scene, favourites: Iterable[str], stem: str, start: int) -> str:
    taken = {*scene.dimensions, *(scene.parameters or ())}
    numbered = (f"{stem}{n}" for n in count(start))
    return next(name for names in (favourites, numbered) for name in names if name not in taken)
