"""Standard output and error, which may be redirected to an older encoding, a full disk or a closed pipe."""

import errno
import io
import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import TextIO

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_ON_THE_LINE = str.maketrans(_SUPERSCRIPTS, "0123456789-")
_BEYOND_ASCII = re.compile(rf"[{_SUPERSCRIPTS}]+|[^\x00-\x7f]")
_PLAIN_SIGNS = {
    "−": "-",
    "–": "-",
    "—": "--",
    "‘": "'",
    "’": "'",
    "“": '"',
    "”": '"',
    "…": "...",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "±": "+/-",
    "×": "*",
    "·": "*",
    "÷": "/",
    "→": "->",
    "↔": "<->",
    "⇒": "=>",
    "⇔": "<=>",
    "≈": "~",
    "√": "sqrt ",
    "‖": "||",
    "∞": "infinity",
    "\N{NO-BREAK SPACE}": " ",
    "\N{NARROW NO-BREAK SPACE}": " ",
}


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Covers all that is printed inside: reports, errors, and click's own help."""
    with redirect_stdout(_Output(sys.stdout)), redirect_stderr(_Stream(sys.stderr)):
        yield


def spelled_for(encoding: str, text: str) -> str:
    r"""Text that loses nothing in that encoding: `-` for a minus sign, `rho` for ρ, and `\u6a21` where no word fits."""

    def spelled(found: re.Match[str]) -> str:
        sign = found[0]
        if sign.encode(encoding, "ignore").decode(encoding) == sign:
            return sign
        if sign in _PLAIN_SIGNS:
            return _PLAIN_SIGNS[sign]
        if sign[0] in _SUPERSCRIPTS:
            return "^" + sign.translate(_ON_THE_LINE)
        neighbours = text[found.start() - 1 : found.start()] + text[found.end() : found.end() + 1]
        if "α" <= sign <= "ω" and not any(map(str.isalpha, neighbours)):
            return unicodedata.name(sign).removeprefix("GREEK SMALL LETTER ").lower()
        return sign.encode("ascii", "backslashreplace").decode()

    return _BEYOND_ASCII.sub(spelled, text)


class _Stream(io.StringIO):
    """Passes text on at once. If standard error fails, only the exit code is left to speak."""

    def __init__(self, target: TextIO | None) -> None:
        super().__init__()
        # Python gives None for a stream that was closed before it started.
        self._target = target

    def isatty(self) -> bool:
        return self._target is not None and self._target.isatty()

    def write(self, text: str) -> int:
        target = self._target
        if target is None:
            self._failed(os.strerror(errno.EBADF))
            return 0
        try:
            target.write(spelled_for(target.encoding or "utf-8", text))
            target.flush()
        except OSError as error:
            # Left open, it would fail again as Python ends, which changes the exit code.
            with suppress(OSError):
                target.close()
            self._target = None
            self._failed(error.strerror)
        return len(text)

    def _failed(self, cause: str | None) -> None:
        pass


class _Output(_Stream):
    def _failed(self, cause: str | None) -> None:
        print(f"standard output: {cause}. What was printed is not complete.", file=sys.stderr)
        sys.exit(2)
