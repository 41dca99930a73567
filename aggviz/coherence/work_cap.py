"""The cap on a search among worlds that are too many to list, and word of its progress."""

from collections.abc import Callable
from time import monotonic

from aggviz.text import number

MOST_SECONDS = 30.0
# A scene is searched again at every edit.
SCENE_SECONDS = 10.0
_FEWEST_SECONDS = 2.0
_SECONDS_BETWEEN_REPORTS = 2.0


class WorkCap:
    """Serves a run of searches. Each that reaches the cap halves it, so that a table of hard cliques still ends."""

    def __init__(self, seconds: float | None = None, report: Callable[[str], object] = lambda _: None) -> None:
        self._seconds = MOST_SECONDS if seconds is None else seconds
        self._report = report
        self._start = self._last_report = monotonic()
        self._was_reached = False

    def start(self) -> None:
        if self._was_reached:
            self._seconds = min(self._seconds, max(self._seconds / 2, _FEWEST_SECONDS))
        self._start = self._last_report = monotonic()
        self._was_reached = False

    @property
    def seconds_left(self) -> float:
        return max(self._start + self._seconds - monotonic(), 0.0)

    def is_reached(self, what: str, low: float, high: float) -> bool:
        """Asked once a round, with the bounds that the search has proven on `what` it seeks."""
        now = monotonic()
        if now - self._last_report >= _SECONDS_BETWEEN_REPORTS:
            self._last_report = now
            spent = f"{now - self._start:.0f} s of at most {self._seconds:.0f}"
            self._report(f"{spent}; {what} is between {number(low)} and {number(high)}")
        self._was_reached = not self.seconds_left
        return self._was_reached
