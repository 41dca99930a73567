"""How long work on a table says how far it has come."""

from collections.abc import Callable

# Long work reports the share done, from 0 to 1, and what it is doing.
Progress = Callable[[float, str], None]


def no_progress(share: float, doing: str) -> None:
    """The `Progress` for callers that show none."""
