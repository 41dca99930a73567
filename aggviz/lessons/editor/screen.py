"""The lessons' screen with the user's own lessons on it, and their editor."""

import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from aggviz.canvas.browser_store import BrowserStore
from aggviz.canvas.tools.buttons import undo_buttons
from aggviz.canvas.tools.menus import menu, tool
from aggviz.canvas.tools.opening import file_picker
from aggviz.canvas.tools.saving import entry
from aggviz.canvas.workspace import Workspace
from aggviz.disk import FileKind
from aggviz.drawing.controls import Message
from aggviz.drawing.markup import Markup, joined, tag
from aggviz.errors import InputError
from aggviz.lessons.editor.bookcase import Bookcase
from aggviz.lessons.editor.desk import Desk
from aggviz.lessons.editor.proof import layers_menu, proof
from aggviz.lessons.editor.sharing import TALK, Publish, homework_line, share_entries
from aggviz.lessons.editor.step_form import StepForm
from aggviz.lessons.editor.step_list import step_list
from aggviz.lessons.files import read_lesson
from aggviz.lessons.lesson import Lesson
from aggviz.lessons.player.course import ALL, Course, Place
from aggviz.lessons.player.lesson_form import LessonForm, LessonHost
from aggviz.lessons.player.screen import LessonScreen
from aggviz.lessons.player.tools import top_line
from aggviz.scene.limits import MOST_BYTES
from aggviz.scene.links import unpack_text
from aggviz.scene.scene import compact_json
from aggviz.text import quoted

_LESSON_FILE = FileKind("A lesson", (".json", ".txt"), MOST_BYTES, "Choose a lesson file, as Share saves it.")


class WritersScreen(LessonScreen):
    def __init__(self, host: LessonHost, explored: Callable[[], Workspace], publish: Publish) -> None:
        """`explored` gives what Explore shows."""
        store = BrowserStore()
        self.bookcase = Bookcase(store)
        super().__init__(Course(self.bookcase, store), host)
        self.desk = Desk(self.course, self.bookcase)
        self._explored, self._publish = explored, publish
        # The lesson that came in a link, which stays in the address until it is changed.
        self._linked: tuple[Lesson, str] | None = None

    def _from_query(self, query: Mapping[str, str]) -> None:
        try:
            linked = self._take_linked(query[TALK]) if TALK in query else self.bookcase.writing
        except InputError as error:
            self.course.go(Place())
            self.course.problem = f"The lesson in this link could not be opened. {error}"
            return
        if query.get("lesson") == TALK:
            # With no step named, such a link leads to the editor.
            query = {"edit": "" if "at" in query else "1", **query, "lesson": linked or ALL}
        self.course.follow(query, can_edit=True)
        if self.course.place.editing:
            self.desk.open(self.desk.name, self.course.place.position)

    def _take_linked(self, packed: str) -> str:
        """Adds a link's lesson to the user's own, and returns its name."""
        lesson = read_lesson(unpack_text(packed))
        self._linked, name = (lesson, packed), self.bookcase.add(lesson)
        self.bookcase.take_up(self.bookcase.writing or name)
        return name

    def _to_query(self) -> dict[str, str]:
        query = self.course.to_query()
        if self._linked and self.bookcase.is_own(self.course.place.name) and self.course.lesson == self._linked[0]:
            query |= {"lesson": TALK, TALK: self._linked[1]}
        return query

    def _fingerprints(self) -> tuple[str, str]:
        if not self.course.place.editing:
            return super()._fingerprints()
        scene = ""
        if step := self.course.step:
            with suppress(InputError):
                scene = self.desk.live(step).fingerprint
        return str(zlib.crc32(compact_json(self.course.lesson).encode())), scene

    def _gesture(self, gesture: Message) -> None:
        if self.course.place.editing:
            self.desk.receive(gesture)
        else:
            super()._gesture(gesture)

    def _page(self, form: LessonForm) -> Markup:
        if not self.course.place.editing:
            return super()._page(form)
        listing = tag("div", data_unchanged="") if form.moving else step_list(form, self.desk, self._explored)
        return tag("div", listing, proof(form, self.desk), class_="work editor")

    def _top(self, form: LessonForm) -> Markup:
        course, desk = self.course, self.desk
        if not course.place.editing:
            return super()._top(form)
        title = form.field("title", "Title of the lesson", course.lesson.title, lambda text: desk.describe(title=text))
        words = entry(f"Delete {quoted(course.lesson.title)}", "For good. Save its file first, under Share, to keep it")
        tools = [undo_buttons(form, desk), menu("Delete", form.button("delete", words, self._delete, data_once=""))]
        if course.step:
            preview = form.button("preview", "Preview as a student", self._preview, class_="main", data_once="")
            layers = layers_menu(StepForm(form, desk, course.step))
            sharing = menu("Share", *self._share_entries(form))
            tools = [preview, *tools, layers, tool(form, "Present", course.present), sharing]
        return joined([top_line(form, tag("p", title, class_="title"), tools), homework_line(form, desk)])

    def _shelf_tools(self, form: LessonForm) -> list[Markup]:
        def open_file(content: bytes) -> None:
            self.course.open(self.bookcase.add(read_lesson(content)))

        writer = form.button("write", "Write a lesson", self.desk.start_lesson, class_="main", data_once="")
        return [
            writer,
            tag("span", file_picker(form, _LESSON_FILE, open_file), class_="own"),
            *super()._shelf_tools(form),
        ]

    def _lesson_tools(self, form: LessonForm) -> list[Markup]:
        edit = partial(self.desk.open, self.desk.name, self.course.place.position)
        return [tool(form, "Edit", edit), *super()._lesson_tools(form)]

    def _share_entries(self, form: LessonForm) -> list[Markup]:
        return share_entries(form, self.desk, self._publish)

    def _preview(self) -> None:
        self.course.progress().forget()
        self.course.go(Place(self.desk.name, self.course.place.position))

    def _delete(self) -> None:
        self.bookcase.delete(self.desk.name)
        self.course.go(Place())
