"""What a published page holds, as both its maker and its reader's browser know it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from aggviz.canvas.address import linked_scene
from aggviz.canvas.layouts import EXPLORE, Layout
from aggviz.canvas.tools.opening import examples_menu
from aggviz.canvas.view import QUERY_KEYS, View
from aggviz.scene.gallery import FIRST_SCREEN, example
from aggviz.scene.scene import Scene

LINK_KEYS = ("scene", *QUERY_KEYS)


@dataclass(frozen=True)
class Publication:
    # With none, it is the gallery.
    scenes: tuple[Scene, ...] = ()
    # How the first is shown.
    view: View = field(default_factory=View)

    @property
    def opening(self) -> Scene:
        return self.scenes[0] if self.scenes else example(FIRST_SCREEN)

    def linked(self, query: Mapping[str, str]) -> tuple[Scene, View]:
        """What an address of the page stands for. On the gallery's page, that is just what it is in the app."""
        if query.keys().isdisjoint(LINK_KEYS):
            return self.opening, self.view
        return linked_scene(query, self.opening, () if self.scenes else QUERY_KEYS), View.from_query(query)

    def layout(self, address: str | None) -> Layout:
        examples = partial(examples_menu, own_scenes=self.scenes)
        tools = tuple(examples if tool is examples_menu else tool for tool in EXPLORE.tools)
        return replace(EXPLORE, tools=tools).with_sharing(address)

    def to_dict(self) -> dict[str, Any]:
        return {"scenes": [scene.to_dict() for scene in self.scenes], "view": self.view.to_query()}

    @classmethod
    def from_dict(cls, written: Mapping[str, Any]) -> "Publication":
        return cls(tuple(map(Scene.from_dict, written["scenes"])), View.from_query(written["view"]))
