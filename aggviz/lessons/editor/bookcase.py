"""The lessons that ship, and after them the user's own, which their browser keeps."""

import secrets
import time
from collections.abc import Iterator, Mapping

from aggviz.canvas.browser_store import BrowserStore
from aggviz.errors import InputError
from aggviz.lessons.files import read_lesson
from aggviz.lessons.lesson import MOST_STEPS, Lesson
from aggviz.lessons.library import library
from aggviz.lessons.player.progress import LessonProgress
from aggviz.scene.limits import MOST_BYTES
from aggviz.scene.scene import compact_json

_OWN, _SET, _WRITING = "lesson/", "homework/", "writing"


class Bookcase(Mapping[str, Lesson]):
    def __init__(self, store: BrowserStore) -> None:
        self._store = store
        # By key: the text that was last read, and its lesson if it could be.
        self._read: dict[str, tuple[str, Lesson | None]] = {}

    def __getitem__(self, name: str) -> Lesson:
        return self._own(name) or library()[name]

    def __iter__(self) -> Iterator[str]:
        names = (key.removeprefix(_OWN) for key in self._store.keys_under(_OWN))
        return iter([*library(), *filter(self.is_own, names)])

    def __len__(self) -> int:
        return sum(1 for _ in self)

    @property
    def writing(self) -> str | None:
        """The lesson that was last changed or edited, to which Explore adds its views."""
        name = self._store.get(_WRITING)
        return name if self.is_own(name) else None

    def is_own(self, name: str | None) -> bool:
        return self._own(name) is not None

    def take_up(self, name: str) -> None:
        self._store.put(_WRITING, name)

    def put(self, name: str, lesson: Lesson) -> None:
        """It never keeps what could not be opened again."""
        if len(lesson.steps) > MOST_STEPS:
            raise InputError(f"A lesson holds at most {MOST_STEPS} steps. Remove one, or start another lesson.")
        text = compact_json(lesson)
        if len(text.encode()) > MOST_BYTES:
            raise InputError("This would take the lesson past the limit of 1 MB. Remove a step with a large scene.")
        self._store.put(_OWN + name, text)
        self._read[_OWN + name] = (text, lesson)

    def add(self, lesson: Lesson) -> str:
        """Returns its name. Opening a file or a link twice makes one lesson."""
        # The time keeps them in order, and the rest keeps one browser's names from leading anywhere in another.
        fresh = f"my-{time.time_ns() // 1_000_000:x}{secrets.token_hex(1)}"
        name = next((name for name in self if self._own(name) == lesson), fresh)
        self.put(name, lesson)
        return name

    def keep_as_set(self, name: str) -> None:
        """Marking needs the lesson as it was set for homework, however it is changed afterwards."""
        self._store.put(_SET + name, compact_json(self[name]))

    def as_set(self, name: str) -> Lesson | None:
        return self._lesson_at(_SET + name)

    def delete(self, name: str) -> None:
        self._store.put(_OWN + name, None)
        self._store.put(_SET + name, None)
        LessonProgress(self._store, name).forget()

    def _own(self, name: str | None) -> Lesson | None:
        return self._lesson_at(_OWN + name) if name else None

    def _lesson_at(self, key: str) -> Lesson | None:
        """One that cannot be read, as from a newer release, stays in the browser untouched."""
        text = self._store.get(key)
        if text is None:
            return None
        if key not in self._read or self._read[key][0] != text:
            try:
                self._read[key] = (text, read_lesson(text))
            except InputError:
                self._read[key] = (text, None)
        return self._read[key][1]
