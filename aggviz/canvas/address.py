"""The scene that an address stands for, in every host that has one."""

from collections.abc import Collection, Mapping

from aggviz.canvas.view import QUERY_KEYS
from aggviz.scene.gallery import example
from aggviz.scene.links import unpack
from aggviz.scene.scene import Scene

BAD_LINK = "The scene in this link could not be opened."


def linked_scene(query: Mapping[str, str], opening: Scene, view_keys: Collection[str] = QUERY_KEYS) -> Scene:
    """An address with no scene stands for `opening`, but with one of `view_keys` it is a link to `example()`."""
    if "scene" in query:
        return unpack(query["scene"])
    return example() if any(key in query for key in view_keys) else opening
