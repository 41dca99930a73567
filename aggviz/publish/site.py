"""A published page's two screens, Explore and the lessons, and the address that says which shows."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from aggviz.canvas.address import BAD_LINK
from aggviz.canvas.browser_store import BrowserStore
from aggviz.canvas.exchange import Surface
from aggviz.canvas.form import Form
from aggviz.canvas.form_state import Download
from aggviz.canvas.screen import Screen
from aggviz.canvas.tools.menus import tool
from aggviz.canvas.workspace import Workspace
from aggviz.drawing.controls import Message
from aggviz.drawing.markup import Markup
from aggviz.errors import InputError
from aggviz.publish.publication import Publication
from aggviz.scene.links import fits_in_link, pack
from aggviz.scene.scene import Scene

if TYPE_CHECKING:
    from aggviz.lessons.player.screen import LessonScreen


class Site:
    """It answers as the screen that shows does."""

    def __init__(self, publication: Publication, address: str | None, query: Mapping[str, str]) -> None:
        self.publication, self._address = publication, address
        self.store = BrowserStore()
        self.in_lessons = False
        # Why the address could not be opened, until the reader goes on from the scene shown in its place.
        self.trouble = ""
        self._workspace: Workspace | None = None
        self.visit(query)

    @property
    def base(self) -> str | None:
        return self._shown.base

    @property
    def kept(self) -> str | None:
        return self._shown.kept

    @property
    def title(self) -> str | None:
        if not self.in_lessons:
            return self._explore.workspace.scene.title
        course = self._lessons.course
        return course.lesson.title if course.place.name else "Lessons"

    @property
    def link(self) -> Mapping[str, str]:
        if self.in_lessons:
            return self._lessons.query
        scene, view, publication = self._explore.workspace.scene, self._explore.workspace.view, self.publication
        if (scene, view) == (publication.opening, publication.view) and not publication.starts_in_lesson:
            return {}
        return view.to_query() | {"scene": pack(scene)}

    @property
    def fits_in_link(self) -> bool:
        return self.in_lessons or fits_in_link(self._explore.workspace.scene)

    def visit(self, query: Mapping[str, str]) -> None:
        self.in_lessons, self.trouble = self.publication.leads_to_lessons(query), ""
        if self.in_lessons:
            self._lessons.visit(query)
            return
        try:
            if self._workspace:
                self._workspace.open(*self.publication.linked(query))
            else:
                self._workspace = Workspace(*self.publication.linked(query))
        except InputError as error:
            self.trouble = f"{BAD_LINK} {error}"

    def receive(self, message: Message) -> None:
        before = self.link
        self._shown.receive(message)
        if self.link != before:
            self.trouble = ""

    def follow(self, move: Message) -> Markup:
        return self._shown.follow(move)

    def html(self) -> Markup:
        return self._shown.html()

    def offer(self, download: Download | None) -> None:
        self._shown.offer(download)

    @property
    def _shown(self) -> Surface:
        return self._lessons if self.in_lessons else self._explore

    @cached_property
    def _explore(self) -> Screen:
        publication = self.publication
        self._workspace = self._workspace or Workspace(publication.opening, publication.view)
        store = self.store if publication.lessons else None
        return Screen(self._workspace, publication.layout(self._address, self._lessons_tool), store)

    @cached_property
    def _lessons(self) -> "LessonScreen":
        # Imported here, so that a page which opens on a scene does not wait for it.
        from aggviz.publish.handout import lesson_screen

        return lesson_screen(self.publication, self.store, self._address, self._go_exploring)

    def _lessons_tool(self, form: Form) -> Markup:
        def learn() -> None:
            self.in_lessons = True

        return tool(form, "Lessons", learn)

    def _go_exploring(self, scene: Scene | None) -> None:
        if scene:
            self._explore.workspace.open(scene)
        self.in_lessons = False
