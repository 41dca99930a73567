"""A session's place among the lessons, its progress and its talk. Nothing here needs Streamlit."""

from collections.abc import Mapping
from itertools import pairwise

from aggviz.lessons.library import NAMES, library
from aggviz.lessons.model import Lesson
from aggviz.lessons.player.attempt import Attempt
from aggviz.lessons.talk import Talk

TALK = "talk"


class Course:
    """With no `name`, the list of lessons shows. With the talk and no `index`, its editor does."""

    def __init__(self) -> None:
        self.talk = Talk()
        self.name: str | None = None
        self.index: int | None = None
        # Why the last change, or the link, did not work.
        self.problem = ""
        self._attempts: dict[tuple[str, int], Attempt] = {}
        self._finished: set[tuple[str, int]] = set()

    @property
    def lesson(self) -> Lesson:
        return self.talk.lesson if self.name == TALK else library()[self.name or ""]

    @property
    def attempt(self) -> Attempt:
        assert self.name is not None and self.index is not None
        place, step = (self.name, self.index), self.lesson.steps[self.index]
        if place not in self._attempts or self._attempts[place].step != step:
            self._attempts[place] = Attempt(step)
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
        if name is not None and self.lesson.steps and (name != TALK or index is not None):
            self.index = min(max(index or 0, 0), len(self.lesson.steps) - 1)

    def turn(self, by: int) -> None:
        """A presenter's key. Forwards, it first gives the answer to an open question."""
        if by > 0 and self.attempt.predicting:
            self.attempt.answer(None)
        else:
            self.go(self.name, (self.index or 0) + by)

    def to_query(self) -> dict[str, str]:
        place = {"lesson": self.name, "at": None if self.index is None else str(self.index + 1)}
        return {key: value for key, value in place.items() if value is not None}

    def follow(self, query: Mapping[str, str]) -> None:
        name, at = query.get("lesson"), query.get("at", "")
        if name in (None, TALK, *NAMES):
            self.go(name, int(at) - 1 if at.isdecimal() and len(at) < 9 else None)
        else:
            self.go()
            self.problem = f"There is no lesson “{str(name)[:60]}”. Choose one below."
