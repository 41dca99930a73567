"""The scenes that ship with the app."""

import json
from functools import cache
from importlib.resources import files

from aggviz.errors import InputError
from aggviz.scene.scene import Scene

OPENER = "opener"
FIRST_SCREEN = "late-flight"


@cache
def shelves() -> dict[str, dict[str, Scene]]:
    """Scenes by name, under the headings of the Examples menu."""
    written = json.loads(files("aggviz.scene").joinpath("gallery.json").read_bytes())
    return {
        shelf: {name: Scene.from_dict(scene) for name, scene in scenes.items()} for shelf, scenes in written.items()
    }


@cache
def gallery() -> dict[str, Scene]:
    return {name: scene for scenes in shelves().values() for name, scene in scenes.items()}


def example(name: str = OPENER) -> Scene:
    """A scene from the app's Examples menu.

    Args:
        name: Its name. An unknown one raises InputError, which lists them all.

    Returns:
        The scene.
    """
    if not isinstance(name, str) or name not in gallery():
        raise InputError(f"There is no example “{name}”. Use one of: {', '.join(gallery())}.")
    return gallery()[name]
