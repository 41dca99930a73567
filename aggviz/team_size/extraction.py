"""Picking the answer out of a longer text, with a user's regular expression."""

import math
import time
from collections.abc import Iterable

import regex

from aggviz.errors import InputError
from aggviz.text import quoted

_LONGEST_PATTERN = 1000
# Compiling writes out counted repeats, such as {1000}, and nested ones multiply.
_MOST_REPEATS = 100_000
# A pattern starts with this much time, and earns more only as it gets through the text.
_SECONDS, _SECONDS_A_TEXT, _SECONDS_A_CHARACTER = 1.0, 2e-5, 2e-7


def compiled(pattern: str) -> regex.Pattern[str]:
    if len(pattern) > _LONGEST_PATTERN:
        raise InputError(f"The pattern is over the limit of {_LONGEST_PATTERN:,} characters.")
    if math.prod(max(1, int(count)) for count in regex.findall(r"\{\s*(\d+)", pattern)) > _MOST_REPEATS:
        raise InputError(f"The pattern {quoted(pattern)} has too many counted repeats. Write + or * in their place.")
    try:
        return regex.compile(pattern)
    # The library reports some faults of syntax as plain errors.
    except (regex.error, ValueError, KeyError, RecursionError) as error:
        raise InputError(f"The pattern {quoted(pattern)} is not a regular expression: {error}.") from None


def source_with(source: str, pattern: str | None) -> str:
    """For a report, since the figures depend on the pattern as much as on the file."""
    return f"{source}, read with the pattern {quoted(pattern)}" if pattern else source


def picked_out(pattern: str, texts: Iterable[str]) -> list[str]:
    """From each text, the first group of the last match: the whole match if there is no group, and "" if no match."""
    finder, picked = compiled(pattern), []
    allowed, clock_start, work_start = _SECONDS, time.monotonic(), time.thread_time()
    for text in texts:
        earned = _SECONDS_A_TEXT + _SECONDS_A_CHARACTER * len(text)
        allowed += earned
        try:
            found = finder.findall(text, timeout=_SECONDS + earned)
        except (TimeoutError, MemoryError):
            raise _too_slow(pattern) from None
        # The clock is quicker to read, but on a busy server it also counts others' work.
        if time.monotonic() - clock_start > allowed and time.thread_time() - work_start > allowed:
            raise _too_slow(pattern)
        last = found[-1] if found else ""
        picked.append(last if isinstance(last, str) else last[0])
    return picked


def _too_slow(pattern: str) -> InputError:
    return InputError(
        f"The pattern {quoted(pattern)} is too slow on these answers. "
        "Begin it with a fixed word, and avoid a repeat inside a repeat, such as (a+)+."
    )
