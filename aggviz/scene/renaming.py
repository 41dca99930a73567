"""Renaming a dimension or a parameter wherever the scene uses it."""

from typing import Any

from aggviz.errors import InputError
from aggviz.notation.names import rename_in
from aggviz.notation.relations import split_kind
from aggviz.scene.scene import Scene

_PLAIN_TEXT = {"title", "note", "name", "dimensions", "fixed", "feature_names", "rule", "reward", "parameters"}


def rename(scene: Scene, old: str, new: str) -> Scene:
    if new == old:
        return scene
    if not new.strip():
        raise InputError("A name cannot be empty. Type one.")
    if new in scene.dimensions or new in (scene.parameters or ()):
        raise InputError(f"“{new}” is already the name of a dimension or a parameter. Choose another.")

    names = (*scene.dimensions, *(scene.parameters or ()))

    def renamed(entry: Any) -> Any:
        if isinstance(entry, dict):
            return {key: value if key in _PLAIN_TEXT else renamed(value) for key, value in entry.items()}
        if isinstance(entry, list):
            return [renamed(value) for value in entry]
        return rename_in(entry, old, new, names) if isinstance(entry, str) else entry

    draft = renamed(scene.to_dict())
    if scene.relations:
        draft["relations"] = [kind + renamed(rest) for kind, rest in map(split_kind, scene.relations)]
    draft["dimensions"] = [new if name == old else name for name in scene.dimensions]
    if scene.fixed:
        draft["fixed"] = [new if name == old else name for name in scene.fixed]
    if scene.parameters:
        draft["parameters"] = {new if name == old else name: entry for name, entry in draft["parameters"].items()}
    return Scene.from_dict(draft)
