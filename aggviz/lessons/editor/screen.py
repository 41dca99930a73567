"""The lessons' screen with the user's own lessons on it, and their editor."""

import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from aggviz.canvas.browser_store import BrowserStore
from aggviz.canvas.form_state import Download
from aggviz.canvas.tools.buttons import undo_buttons
from aggviz.canvas.tools.menus import menu
from aggviz.canvas.tools.opening import file_picker
from aggviz.canvas.tools.saving import entry
from aggviz.canvas.workspace import Workspace
from aggviz.disk import FileKind
from aggviz.drawing.controls import Message
from aggviz.drawing.markup import Markup, tag
from aggviz.errors import InputError
from aggviz.lessons.editor.bookcase import Bookcase
from aggviz.lessons.editor.desk import Desk
from aggviz.lessons.editor.proof import layers_menu, proof
from aggviz.lessons.editor.step_form import StepForm
from aggviz.lessons.editor.step_list import step_list
from aggviz.lessons.files import read_lesson, write_readably
from aggviz.lessons.lesson import Lesson
from aggviz.lessons.player.course import ALL, Course, Place
from aggviz.lessons.player.lesson_form import LessonForm, LessonHost
from aggviz.lessons.player.screen import LessonScreen
from aggviz.lessons.player.tools import explore_entry, links, tool, top_line
from aggviz.scene.files import file_stem
from aggviz.scene.limits import LONGEST_LINK, MOST_BYTES, REST_OF_LINK
from aggviz.scene.links import pack_text, unpack_text
from aggviz.scene.scene import compact_json
from aggviz.text import quoted

# In a link, both the name of a lesson that the link itself holds, and the key that holds it.
TALK = "talk"
_LESSON_FILE = FileKind("A lesson", (".json", ".txt"), MOST_BYTES, "Choose a lesson file, as Share saves it.")


class WritersScreen(LessonScreen):
    def __init__(
        self, host: LessonHost, explored: Callable[[], Workspace], publish: Callable[[Lesson, bool], None]
    ) -> None:
        """`explored` gives what Explore shows. `publish` takes a lesson, and whether it is for homework."""
        store = BrowserStore()
        self.bookcase = Bookcase(store)
        super().__init__(Course(self.bookcase, store), host)
        self.desk = Desk(self.course, self.bookcase)
        self._explored, self._publish = explored, publish
        # The lesson that came in a link, which stays in the address until it is changed.
        self._linked: tuple[Lesson, str] | None = None

    def _from_query(self, query: Mapping[str, str]) -> None:
        name, problem = query.get("lesson"), ""
        if name == TALK:
            query = {"edit": "" if "at" in query else "1", **query, "lesson": self.bookcase.writing or ALL}
        if TALK in query:
            try:
                lesson = read_lesson(unpack_text(query[TALK]))
                self._linked, added = (lesson, query[TALK]), self.bookcase.add(lesson)
                self.bookcase.take_up(self.bookcase.writing or added)
                query = {**query, "lesson": added} if name == TALK else query
            except InputError as error:
                query, problem = {"lesson": ALL}, f"The lesson in this link could not be opened. {error}"
        self.course.follow(query, can_edit=True)
        if self.course.place.editing:
            self.desk.open(self.desk.name, self.course.place.position)
        self.course.problem = problem or self.course.problem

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
        return top_line(form, tag("p", title, class_="title"), tools)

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
        course, lesson = self.course, self.course.lesson

        def save() -> None:
            self.left.download = Download(f"{file_stem(lesson.title)}.json", write_readably(lesson))

        def button(path: str, label: str, meaning: str, act: Callable[[], None]) -> Markup:
            return form.button(path, entry(label, meaning), act, data_once="")

        entries = [
            button("save", "Lesson file", "To open again, and to mark homework against", save),
            button(
                "save/live",
                "Live page",
                "One file that plays the lesson, offline",
                partial(self._publish, lesson, False),
            ),
            button(
                "save/homework",
                "Homework page",
                "The same with no answers in it, and “Hand in”",
                partial(self._publish, lesson, True),
            ),
            explore_entry(form),
        ]
        if course.step and course.place.name != self.bookcase.writing:
            collect = partial(self.desk.collect, course.step)
            words = entry("Add this step to my lesson", self.desk.destination)
            entries.append(form.button("collect", words, collect, data_once="", data_stay=""))
        return [*entries, links(form, self._link())]

    def _link(self) -> dict[str, str] | None:
        """Someone else's browser does not have the user's own lesson, so its link holds it."""
        place = self.course.place
        query = {"lesson": place.name or "", "at": "1" if place.editing else self.course.to_query()["at"]}
        if not self.bookcase.is_own(place.name):
            return query
        packed = pack_text(compact_json(self.course.lesson))
        return query | {"lesson": TALK, TALK: packed} if len(packed) + REST_OF_LINK <= LONGEST_LINK else None

    def _preview(self) -> None:
        self.course.progress().forget()
        self.course.go(Place(self.desk.name, self.course.place.position))

    def _delete(self) -> None:
        self.bookcase.delete(self.desk.name)
        self.course.go(Place())
