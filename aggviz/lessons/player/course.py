"""A reader's place among the lessons, and the address that stands for it."""

from collections.abc import Mapping
from typing import NamedTuple

from aggviz.canvas.browser_store import BrowserStore
from aggviz.errors import InputError
from aggviz.lessons.lesson import Lesson, Step
from aggviz.lessons.player.attempt import Attempt, BrokenStep
from aggviz.lessons.player.progress import LessonProgress
from aggviz.text import quoted

PLACE_KEYS = ("lesson", "at", "edit")
# In an address: the list of lessons, and a lesson's result.
ALL, _END = "all", "end"
# The store's entry for where the reader stopped.
_LAST = "last"


class Place(NamedTuple):
    # None is the list of lessons.
    name: str | None = None
    # One past the last step is the result.
    position: int = 0
    presenting: bool = False
    editing: bool = False


class Course:
    """`opening` is the lesson that a newcomer starts in, if not in the list of them."""

    def __init__(
        self, lessons: Mapping[str, Lesson], store: BrowserStore, *, opening: str | None = None, homework: bool = False
    ) -> None:
        self.lessons, self.store, self.opening, self.homework = lessons, store, opening, homework
        self.place = Place()
        # Why the address could not be followed.
        self.problem = ""
        # A presentation keeps nothing, so that it neither shows nor spoils the presenter's own progress.
        self._rehearsal = BrowserStore()
        self._attempt: Attempt | BrokenStep | None = None

    @property
    def lesson(self) -> Lesson:
        assert self.place.name is not None
        return self.lessons[self.place.name]

    @property
    def step(self) -> Step | None:
        if self.place.name is None or self.place.position == len(self.lesson.steps):
            return None
        return self.lesson.steps[self.place.position]

    @property
    def has_shelf(self) -> bool:
        return self.opening is None or len(self.lessons) > 1

    @property
    def student_key(self) -> str:
        """The store's entry for the name under which this homework is handed in."""
        return f"student/{self.place.name}"

    @property
    def attempt(self) -> Attempt | BrokenStep | None:
        """A step is analysed here, when it is shown."""
        if self._attempt is None and (step := self.step) and not self.place.editing:
            try:
                self._attempt = Attempt(step, self.progress(), homework=self.homework)
            except InputError as error:
                self._attempt = BrokenStep(step, error)
        return self._attempt

    def progress(self, name: str | None = None) -> LessonProgress:
        return LessonProgress(self._rehearsal if self.place.presenting else self.store, name or self.place.name or "")

    def go(self, place: Place) -> None:
        """A step past either end is the nearest one."""
        if place.name not in self.lessons:
            place = Place() if self.has_shelf else Place(self.opening)
        if place.name is not None:
            count = len(self.lessons[place.name].steps)
            last = count - 1 if place.editing else count
            place = place._replace(position=max(min(place.position, last), 0))
        self.place, self.problem, self._attempt = place, "", None
        if not place.presenting:
            self._rehearsal = BrowserStore()
            self.store.put(_LAST, place.name and f"{place.name}/{self._at()}/{'1' if place.editing else ''}")

    def go_to_step(self, index: int) -> None:
        self.go(self.place._replace(position=index))

    def open(self, name: str | None) -> None:
        """At the first step that is not finished."""
        finished = map(self.progress(name).is_finished, self.lessons[name].steps) if name else ()
        self.go(Place(name, [*finished, False].index(False)))

    def present(self) -> None:
        """The step on screen stays as it is, and the others start afresh."""
        step = self.step
        record = None if step is None or self.place.editing else self.progress().record(step)
        self.go(Place(self.place.name, self.place.position if step else 0, presenting=True))
        if step and record:
            self.progress().keep(step, record)

    def turn(self, by: int) -> None:
        """A presenter's key. Forwards, it first gives the answer to an open question."""
        if by > 0 and isinstance(self.attempt, Attempt) and self.attempt.predicting:
            self.attempt.go_past_question()
        else:
            self.go_to_step(self.place.position + by)

    def reset(self) -> None:
        """The lesson on screen, or in the list all of them."""
        for name in [self.place.name] if self.place.name else self.lessons:
            self.progress(name).reset(self.lessons[name].steps)
        self.store.put(self.student_key, None)
        self.go_to_step(0)

    def catch_up(self) -> None:
        """With what another tab may have changed."""
        attempt = self._attempt
        is_gone = self.place.name is not None and self.place.name not in self.lessons
        if is_gone or (self.place.name and self.place.position > len(self.lesson.steps)):
            self.go(self.place)
        elif attempt and (attempt.step != self.step or (isinstance(attempt, Attempt) and not attempt.is_current)):
            self._attempt = None

    def to_query(self) -> dict[str, str]:
        place = self.place
        if place.name is None:
            return {"lesson": ALL}
        flags = {"edit": place.editing, "present": place.presenting}
        return {"lesson": place.name, "at": self._at(), **{key: "1" for key, is_set in flags.items() if is_set}}

    def follow(self, query: Mapping[str, str], *, can_edit: bool = False) -> None:
        """An address that names no lesson leads to where the reader stopped."""
        if "lesson" not in query:
            query = dict(zip(PLACE_KEYS, (self.store.get(_LAST) or "").split("/"), strict=False))
            if query["lesson"] not in self.lessons:
                self.open(self.opening)
                return
        name, at = query["lesson"], query.get("at", "")
        count = len(self.lessons[name].steps) if name in self.lessons else 0
        number = int(at) if at.isdecimal() and len(at) < 9 else 1
        index = count if at == _END else min(number, count) - 1
        presenting = query.get("present") == "1" and not self.homework
        self.go(Place(name, index, presenting, can_edit and query.get("edit") == "1" and not presenting))
        if name not in (ALL, *self.lessons):
            self.problem = f"There is no lesson {quoted(name)} here. Ask its writer for its file, or a link from Share."

    def _at(self) -> str:
        return str(self.place.position + 1) if self.step or self.place.editing else _END
