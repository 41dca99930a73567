"""The lessons' screens as a browser uses them, with its storage, but with no browser."""

import html
import json
import re
from base64 import b64decode, b64encode

from aggviz import example
from aggviz.canvas.browser_store import BrowserStore
from aggviz.canvas.workspace import Workspace
from aggviz.lessons.editor.screen import WritersScreen
from aggviz.lessons.files import read_lesson
from aggviz.lessons.library import library
from aggviz.lessons.player.course import Course
from aggviz.lessons.player.lesson_form import LessonHost
from aggviz.lessons.player.screen import LessonScreen
from aggviz.lessons.typesetting import typeset

HOST = LessonHost(typeset, "http://127.0.0.1/learn")


class Reader:
    def __init__(self, lessons=None, *, storage=None, opening=None, homework=False, **query):
        self.storage = {} if storage is None else storage
        self.new_screen = lambda: LessonScreen(
            Course(lessons or library(), BrowserStore(), opening=opening, homework=homework), HOST
        )
        self.load(query)

    @classmethod
    def of(cls, written, **query):
        return cls({"own": read_lesson(json.dumps(written))}, opening="own", lesson="own", **query)

    def load(self, query):
        self.screen = self.new_screen()
        self.course = self.screen.course
        self.screen.visit(query)
        self.draw()
        self.send(kind="hello")

    def reload(self):
        self.load(dict(self.screen.query))

    def draw(self):
        self.html = self.screen.html()
        self.base, told = self.screen.base, json.loads(self.screen.kept)
        self.told = told["revision"]
        if told["changes"]:
            self.storage.update(told["changes"], revision=self.told)
            for key in [key for key, value in self.storage.items() if value is None]:
                del self.storage[key]

    def send(self, **message):
        entries, kept = dict(self.storage), {"heard": self.told}
        if (revision := entries.pop("revision", "none")) != self.told:
            kept |= {"revision": revision, "entries": entries}
        self.screen.receive({"base": self.base, "seen": self.base, "kept": kept} | message)
        self.draw()

    def press(self, key, value="", **more):
        assert f'data-control="{key}"' in self.html
        self.send(kind="control", key=key, value=value, **more)

    def type(self, key, text):
        self.press(key, text, typed=True)

    def drag(self, board, handle, to):
        self.send(kind="drag", board=board, handle=handle, start=to, to=to, snap=True, gesture=object(), done=True)

    def turn_up(self, agent):
        """Points a reward arrow at the second feature."""
        self.drag("features", f"rewards/{agent}", (0, 0))

    def slide(self, name, value):
        self.send(kind="parameter", name=name, value=value, gesture=object(), done=True)

    @property
    def text(self):
        markup = re.sub("<style>.*?</style>", "", self.html, flags=re.DOTALL)
        assert "<script" not in markup
        return html.unescape(re.sub("<[^>]*>", "", markup))

    @property
    def download(self):
        return b64decode(re.search('data-content="(.*?)"', self.html)[1])


class Writer(Reader):
    def __init__(self, storage=None, **query):
        self.storage = {} if storage is None else storage
        self.explored = Workspace(example())
        self.new_screen = lambda: WritersScreen(HOST, lambda: self.explored, lambda *_: None)
        self.load(query)

    def open_file(self, content):
        self.press("file", {"name": "lesson.json", "size": len(content), "content": b64encode(content).decode()})

    def use(self, name, value=""):
        """A control of the open step."""
        self.press(f"{self.course.step.id}/{name}", value)

    @property
    def titles(self):
        return [step.title for step in self.course.lesson.steps]
