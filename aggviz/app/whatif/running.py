"""Running a long search on a page: with progress, a Stop button and a cap on its time."""

from collections.abc import Callable, Iterator
from threading import Lock
from time import monotonic
from typing import Generic, Protocol, TypeVar

import streamlit as st

MOST_SECONDS = 120
# A search that ends within the first slice never shows its progress bar.
_SLICE = 0.25
_WATCH_SECONDS = 1

Result = TypeVar("Result", covariant=True)


class Search(Protocol[Result]):
    work: Iterator[float]

    def result(self) -> Result: ...


class Job(Generic[Result]):
    """A search that outlives the page's runs. A new run can start before the last has ended, hence the lock."""

    def __init__(self, question: object, search: Search[Result]) -> None:
        self.question = question
        self.progress = self.seconds = 0.0
        self.finished = self.stopped = False
        self._search, self._lock = search, Lock()

    @property
    def running(self) -> bool:
        return not (self.finished or self.stopped or self.seconds >= MOST_SECONDS)

    def advance(self) -> None:
        with self._lock:
            start = monotonic()
            for share in self._search.work:
                self.progress = max(self.progress, min(share, 1.0))
                if monotonic() - start > _SLICE:
                    break
            else:
                self.finished = True
            self.seconds += monotonic() - start

    def stop(self) -> None:
        self.stopped = True

    def resume(self) -> None:
        self.stopped, self.seconds = False, 0.0

    def result(self) -> Result:
        with self._lock:
            return self._search.result()


def run_search(key: str, question: object, start: Callable[[], Search[Result]]) -> Result:
    """The answer so far. The search starts afresh only when `question` changes."""
    if key not in st.session_state or st.session_state[key].question != question:
        st.session_state[key] = Job(question, start())
    job: Job[Result] = st.session_state[key]
    slot = st.empty()
    if job.running:
        job.advance()
    if job.running:
        with slot.container(horizontal=True, vertical_alignment="center"):
            bar = st.progress(job.progress)
            st.button("Stop", key=f"{key}-stop", icon=":material/stop:", on_click=job.stop)
            _watch_for_top_bar_stop(job)
        while job.running:
            bar.progress(job.progress, f"Searching: {job.progress:.0%}. It pauses by itself after {MOST_SECONDS} s.")
            job.advance()
        # Only a fresh run ends the watch.
        st.rerun()
    if not job.finished:
        with slot.container(horizontal=True, vertical_alignment="center"):
            cause = "Stopped" if job.stopped else f"Paused after {MOST_SECONDS} s,"
            st.markdown(f"**{cause} at {job.progress:.0%}.** What follows covers only what was tried so far.")
            st.button("Continue", key=f"{key}-continue", icon=":material/play_arrow:", on_click=job.resume)
    return job.result()


def _watch_for_top_bar_stop(job: Job[Result]) -> None:
    """That button ends the page's run, which can then draw nothing more, and would leave its progress on screen.

    A fragment's timer waits for the run to end. A run that ends in any other way is followed by a fresh one, which
    cancels the timer.
    """
    is_drawn = False

    @st.fragment(run_every=_WATCH_SECONDS)
    def watch() -> None:
        if is_drawn:
            job.stop()
            st.rerun()

    watch()
    is_drawn = True
