"""The lessons as one screen, for every host. A host passes messages to `receive`, and shows what `html` returns."""

from collections.abc import Mapping

from aggviz.canvas.form_state import Download
from aggviz.canvas.tools.menus import menu, tool
from aggviz.drawing.assets import web_source
from aggviz.drawing.controls import Message
from aggviz.drawing.markup import Markup, tag
from aggviz.lessons.player.attempt import Attempt
from aggviz.lessons.player.course import Course
from aggviz.lessons.player.lesson_form import Leftovers, LessonForm, LessonHost
from aggviz.lessons.player.result import result_page
from aggviz.lessons.player.shelf import numbered_title, shelf_page
from aggviz.lessons.player.step_page import step_page
from aggviz.lessons.player.tools import explore_entry, glossary_menu, links, reset_menu, top_line

_ABOUT = "Short lessons. Predict, then drag. No geometry is assumed."
_HOMEWORK = "Homework. You hand it in after the last step."


def lesson_style() -> str:
    return web_source("aggviz.lessons.player", "learn.css")


class LessonScreen:
    """It shows nothing until the browser has sent what it keeps. An address, or a message, waits until then."""

    def __init__(self, course: Course, host: LessonHost) -> None:
        self.course, self.host, self.left = course, host, Leftovers()
        self._asked: Mapping[str, str] | None = {}
        self._early: list[Message] = []
        self._download = Markup("")

    @property
    def presenting(self) -> bool:
        return self.course.place.presenting if self._asked is None else self._asked.get("present") == "1"

    @property
    def base(self) -> str | None:
        """The page, what has been written on it, and its scene."""
        return "|".join([self._page_name(), *self._fingerprints()]) if self._asked is None else None

    @property
    def kept(self) -> str:
        return self.course.store.reply(needed=True)

    @property
    def query(self) -> Mapping[str, str]:
        """The keys in the address."""
        return self._to_query() if self._asked is None else self._asked

    def visit(self, query: Mapping[str, str]) -> None:
        self._asked = query
        self.catch_up()

    def receive(self, message: Message) -> None:
        self.course.store.hear(message)
        self._early.append(message)
        self.catch_up()
        while self._early and self._asked is None:
            self._apply(self._early.pop(0))

    def offer(self, download: Download | None) -> None:
        """Have the browser save this file. It goes with every picture until the next message or offer."""
        self.left.download = download
        self._download = download.markup() if download else Markup("")

    def html(self) -> Markup:
        self.catch_up()
        return self._drawn(self._form())

    def follow(self, move: Message) -> Markup:
        """A quicker answer to a message that is not `done`, for a browser that shows the last answer."""
        self.receive(move)
        return self._drawn(self._form(moving=True))

    def catch_up(self) -> None:
        """With what the browser keeps, if that has come."""
        if not self.course.store.is_loaded:
            return
        if self._asked is not None:
            query, self._asked = self._asked, None
            self._from_query(query)
        self.course.catch_up()

    def _apply(self, message: Message) -> None:
        """A message made for another state is ignored: after a restart, the browser sends its last one again."""
        if message["kind"] == "hello":
            return
        self.offer(None)
        self.left.refusals.clear()
        if message["kind"] == "control":
            form = self._form()
            self._drawn(form)
            # Text that is typed twice does no harm, and another tab's edit must not lose it.
            if (message.get("base") == self.base or message.get("typed")) and form.has(message["key"]):
                form.act(message["key"], message.get("value"))
                self.offer(self.left.download)
            return
        seen, base = (str(message.get(name)).split("|") for name in ("seen", "base"))
        if seen[0] == self._page_name():
            self._gesture(message | {"seen": seen[-1], "base": base[-1]})

    def _drawn(self, form: LessonForm) -> Markup:
        if self._asked is not None:
            return tag("div", data_unchanged="")
        top = tag("div", data_unchanged="") if form.moving else tag("div", "" if self.presenting else self._top(form))
        classes = "screen learn presenting" if self.presenting else "screen learn"
        return tag("div", top, self._page(form), self._download, class_=classes, data_page=self._page_name())

    def _form(self, *, moving: bool = False) -> LessonForm:
        return LessonForm(self.course, self.host, self.left, moving=moving)

    # The editor extends the rest.

    def _to_query(self) -> dict[str, str]:
        return self.course.to_query()

    def _from_query(self, query: Mapping[str, str]) -> None:
        self.course.follow(query)

    def _page_name(self) -> str:
        return "/".join(self.course.to_query().values())

    def _fingerprints(self) -> tuple[str, str]:
        attempt = self.course.attempt
        return (str(attempt.record.answered), attempt.live.fingerprint) if isinstance(attempt, Attempt) else ("", "")

    def _gesture(self, gesture: Message) -> None:
        if isinstance(attempt := self.course.attempt, Attempt):
            attempt.receive(gesture)

    def _page(self, form: LessonForm) -> Markup:
        if self.course.place.name is None:
            return shelf_page(form)
        attempt = self.course.attempt
        return step_page(form, attempt) if attempt else result_page(form)

    def _top(self, form: LessonForm) -> Markup:
        name = self.course.place.name
        if name is None:
            title = tag("p", tag("b", "Learn", role="heading", aria_level=1), " ", _ABOUT, class_="title")
            return top_line(form, title, self._shelf_tools(form))
        about = _HOMEWORK if self.course.homework else ""
        title = tag("p", tag("b", numbered_title(name, self.course.lesson)), " ", about, class_="title")
        return top_line(form, title, self._lesson_tools(form))

    def _shelf_tools(self, form: LessonForm) -> list[Markup]:
        return [glossary_menu(), reset_menu(form)]

    def _lesson_tools(self, form: LessonForm) -> list[Markup]:
        tools = [glossary_menu(), reset_menu(form)]
        if self.course.homework:
            return tools
        entries = self._share_entries(form)
        return [
            *tools,
            tool(form, "Present", self.course.present),
            menu("Share", *entries) if any(entries) else Markup(""),
        ]

    def _share_entries(self, form: LessonForm) -> list[Markup]:
        return [explore_entry(form), links(form, self.course.to_query())]
