"""What a published page holds, as both its maker and its reader's browser know it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from aggviz.canvas.address import linked_scene
from aggviz.canvas.layouts import EXPLORE, Layout
from aggviz.canvas.sections.parts import Part
from aggviz.canvas.tools.opening import examples_menu
from aggviz.canvas.view import QUERY_KEYS, View
from aggviz.scene.gallery import FIRST_SCREEN, example
from aggviz.scene.scene import Scene

_SCENE_KEYS = ("scene", *QUERY_KEYS)
LINK_KEYS = (*_SCENE_KEYS, "lesson", "at")


@dataclass(frozen=True)
class Publication:
    # With none, Explore has the gallery.
    scenes: tuple[Scene, ...] = ()
    # How the first is shown.
    view: View = field(default_factory=View)
    # Packed, so that a page does not pay for them until they are shown. Empty if there are none.
    lessons: str = ""
    starts_in_lesson: bool = False
    homework: bool = False

    @property
    def opening(self) -> Scene:
        return self.scenes[0] if self.scenes else example(FIRST_SCREEN)

    @property
    def is_gallery(self) -> bool:
        return not self.scenes and not self.starts_in_lesson

    def leads_to_lessons(self, query: Mapping[str, str]) -> bool:
        if self.homework or (self.lessons and "lesson" in query):
            return True
        return self.starts_in_lesson and "scene" not in query

    def linked(self, query: Mapping[str, str]) -> tuple[Scene, View]:
        """What an address of the page stands for. On the gallery's page, that is just what it is in the app."""
        if query.keys().isdisjoint(_SCENE_KEYS):
            return self.opening, self.view
        return linked_scene(query, self.opening, () if self.scenes else QUERY_KEYS), View.from_query(query)

    def layout(self, address: str | None, lessons_tool: Part) -> Layout:
        examples = partial(examples_menu, own_scenes=self.scenes)
        tools = [examples if tool is examples_menu else tool for tool in EXPLORE.tools]
        if self.lessons:
            tools.insert(1, lessons_tool)
        return replace(EXPLORE, tools=tuple(tools)).with_sharing(address)

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"scenes": [scene.to_dict() for scene in self.scenes], "view": self.view.to_query()}

    @classmethod
    def from_dict(cls, written: dict[str, Any]) -> "Publication":
        parts: dict[str, Any] = {
            "scenes": tuple(map(Scene.from_dict, written["scenes"])),
            "view": View.from_query(written["view"]),
        }
        return cls(**written | parts)
