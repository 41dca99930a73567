"""A session's place among the lessons, its progress and its talk."""

from collections.abc import Mapping
from itertools import pairwise

from aggviz.errors import InputError
from aggviz.lessons.lesson import Lesson, Step
from aggviz.lessons.library import NAMES, library
from aggviz.lessons.player.attempt import Attempt, BrokenStep
from aggviz.lessons.talk import Talk
from aggviz.lessons.validation import checked_start

TALK = "talk"


class Course:
    """With no `name`, the list of lessons shows. With the talk and no `index`, its editor does."""

    def __init__(self) -> None:
        self.talk = Talk()
        self.name: str | None = None
        self.index: int | None = None
        # Why the last change, or the link, did not work.
        self.problem = ""
        self._attempts: dict[tuple[str, int], Attempt | BrokenStep] = {}
        self._finished: set[tuple[str, int]] = set()

    @property
    def lesson(self) -> Lesson:
        assert self.name is not None
        return self.talk.lesson if self.name == TALK else library()[self.name]

    @property
    def attempt(self) -> Attempt | BrokenStep:
        """A step is analysed here, when it is first shown."""
        assert self.name is not None
        assert self.index is not None
        place, step = (self.name, self.index), self.lesson.steps[self.index]
        if place not in self._attempts or self._attempts[place].step != step:
            self._attempts[place] = _attempt_at(step)
        return self._attempts[place]

    @property
    def following(self) -> str | None:
        """The lesson after this one."""
        return dict(pairwise(NAMES)).get(self.name or "")

    def finished(self, name: str, index: int) -> bool:
        attempt = self._attempts.get((name, index))
        return (name, index) in self._finished or (attempt is not None and attempt.finished)

    def rewind(self) -> None:
        """Put every step but the one on screen back to its start, so that a rehearsal gives nothing away."""
        self._finished.update(place for place, attempt in self._attempts.items() if attempt.solved)
        self._attempts = {place: kept for place, kept in self._attempts.items() if place == (self.name, self.index)}

    def go(self, name: str | None = None, index: int | None = None) -> None:
        """A step past either end is the nearest one."""
        self.name, self.index, self.problem = name, None, ""
        in_editor = name == TALK and index is None
        if name is not None and not in_editor and self.lesson.steps:
            self.index = min(max(index or 0, 0), len(self.lesson.steps) - 1)

    def turn(self, by: int) -> None:
        """A presenter's key. Forwards, it first gives the answer to an open question."""
        attempt = self.attempt
        if by > 0 and isinstance(attempt, Attempt) and attempt.predicting:
            attempt.answer(None)
        else:
            self.go(self.name, (self.index or 0) + by)

    def to_query(self) -> dict[str, str]:
        query = {}
        if self.name is not None:
            query["lesson"] = self.name
        if self.index is not None:
            query["at"] = str(self.index + 1)
        return query

    def follow(self, query: Mapping[str, str]) -> None:
        name, at = query.get("lesson"), query.get("at", "")
        if name in (None, TALK, *NAMES):
            self.go(name, int(at) - 1 if at.isdecimal() and len(at) < 9 else None)
        else:
            self.go()
            self.problem = f"There is no lesson “{str(name)[:60]}”. Choose one below."


def _attempt_at(step: Step) -> Attempt | BrokenStep:
    try:
        return Attempt(step, checked_start(step))
    except InputError as error:
        return BrokenStep(step, error)
