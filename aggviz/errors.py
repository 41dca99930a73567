"""The error that bad input raises, and the one that a solver raises when it cannot finish."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Input that cannot be used. `cause` says why and how to mend it; `place` says where.

    A place is a path into a scene, such as `constraints/2`, or a spot in a file, such as `row 7`.
    """

    def __init__(self, cause: str, place: str = "") -> None:
        super().__init__(f"{place}: {cause}" if place else cause)
        self.cause = cause
        self.place = place


class SolverError(InputError, ArithmeticError):
    """A solver could not finish, or its answer failed its check. Hosts report it as they report bad input."""

    def __init__(self, failure: str, place: str = "") -> None:
        super().__init__(f"{failure} Try rounder numbers, or ones of more similar size.", place)


@contextmanager
def only_in_the_app(subject: str) -> Iterator[None]:
    """Goes round the import of a solver that a published page does not carry."""
    try:
        yield
    except ModuleNotFoundError:
        raise InputError(f"{subject} needs the aggviz app: a published page has no solver for it.") from None


@contextmanager
def at(place: str) -> Iterator[None]:
    """Give errors raised inside this place."""
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, error.place or place) from None


@contextmanager
def within(place: str, separator: str = "/") -> Iterator[None]:
    """Put this place in front of that of any error raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, f"{place}{separator}{error.place}" if error.place else place) from None
