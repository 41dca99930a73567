"""Sessions run one at a time, in order of arrival.

Python runs one thread at once anyway, and passing between many of them in mid-drawing costs half as much again.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock, local

# Once a turn has lasted this many seconds, as with a search or a large table, the next starts beside it.
_PATIENCE = 0.3

_joining = Lock()
_thread = local()
# The last turn in the queue: whether it has started, and whether it has ended.
_last: tuple[Event, Event] | None = None


@contextmanager
def own_turn() -> Iterator[None]:
    """Each turn waits only for the one just ahead, so that an ending wakes one thread and not all."""
    global _last
    if getattr(_thread, "has_turn", False):
        yield
        return
    started, ended = Event(), Event()
    with _joining:
        ahead, _last = _last, (started, ended)
    if ahead:
        ahead_started, ahead_ended = ahead
        ahead_started.wait()
        ahead_ended.wait(_PATIENCE)
    _thread.has_turn = True
    started.set()
    try:
        yield
    finally:
        _thread.has_turn = False
        ended.set()
