"""JSON text, taken one value at a time, so that a large file is never held as objects."""

import io
import json
import re
from collections.abc import Iterator
from typing import Any

from aggviz.errors import InputError

# As objects, a value can take 25 times the room of its text.
LONGEST_VALUE = 2**24
_BLOCK = 2**18
# Enough for any number, word or escape, which the end of a block could otherwise cut in two.
_LOOKAHEAD = 64
_VISIBLE = re.compile(r"[^ \t\n\ufeff]")
_UNFINISHED = re.compile(r"[\w.+\\-]*\s*")
_NOT_UNICODE = "JSON must be Unicode text, and this is not, or it was cut off inside a character. Save it as UTF-8."
_TOO_WIDE = f"One JSON value is over the limit of {LONGEST_VALUE:,} characters. Save the table as JSON Lines."
_DECODER = json.JSONDecoder()


class NotJsonError(InputError):
    """Text that began as JSON does, but is not a table in JSON."""


class CutOffError(NotJsonError):
    """The file ends inside a value."""


def json_text(data: bytes, errors: str = "strict") -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(data), encoding=json.detect_encoding(data), errors=errors)


class JsonStream:
    """`line` is where the next value starts, once `peek` has found it."""

    def __init__(self, data: bytes) -> None:
        self.line = 1
        self._file = json_text(data)
        self._text = ""
        self._at = self._counted = 0
        self._is_all_read = False

    def peek(self) -> str:
        """The next character that is not a space, or "" at the end."""
        while True:
            found = _VISIBLE.search(self._text, self._at)
            self._at = at = found.start() if found else len(self._text)
            self.line += self._text.count("\n", self._counted, at)
            self._counted = at
            if self._is_all_read or at + _LOOKAHEAD < len(self._text):
                return self._text[at : at + 1]
            self._read_on(_BLOCK)

    def skip(self, mark: str) -> bool:
        """Go past this character, if it is next."""
        is_next = self.peek() == mark
        if is_next:
            self._at += 1
        return is_next

    def value(self) -> Any:
        """The value that `peek` has found."""
        while True:
            try:
                value, self._at = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                self._read_on_or_refuse(error)
            except RecursionError:
                raise InputError("The JSON is nested too deeply to be a table.", f"line {self.line}") from None
            except ValueError:
                raise InputError("A number has thousands of digits. Remove it.", f"line {self.line}") from None
            else:
                return value

    def items(self) -> Iterator[Any]:
        """The values of the list that comes next."""
        for _ in self._entries("[", "]"):
            yield self.value()

    def keys(self) -> Iterator[str]:
        """The keys of the object that comes next. Take each one's value before asking for another."""
        for _ in self._entries("{", "}"):
            key = str(self.value())
            self._expect(":")
            self.peek()
            yield key

    def _entries(self, opening: str, closing: str) -> Iterator[None]:
        self._expect(opening)
        while not self.skip(closing):
            yield
            if self.peek() != closing:
                self._expect(",")

    def _expect(self, mark: str) -> None:
        if not self.peek():
            raise self._cut_off()
        if not self.skip(mark):
            raise NotJsonError(f"This is not valid JSON: expecting '{mark}'.", f"line {self.line}")

    def _cut_off(self) -> CutOffError:
        return CutOffError("The JSON stops short, as if the file were cut off. Save it again.", f"line {self.line}")

    def _read_on_or_refuse(self, error: json.JSONDecodeError) -> None:
        held = len(self._text) - self._at
        is_open_text = error.msg.startswith("Unterminated string")
        is_near_the_end = error.pos + _LOOKAHEAD >= len(self._text)
        if (is_open_text or is_near_the_end) and not self._is_all_read:
            if held >= LONGEST_VALUE:
                raise InputError(_TOO_WIDE, f"line {self.line}")
            self._read_on(min(max(3 * held, _BLOCK), LONGEST_VALUE - held))
        elif is_open_text or _UNFINISHED.fullmatch(self._text, error.pos):
            raise self._cut_off() from None
        else:
            line = self.line + self._text.count("\n", self._at, error.pos)
            where = f" on line {line}" if line > self.line else ""
            cause = f"This is not valid JSON: {error.msg[0].lower()}{error.msg[1:].removesuffix(' at')}{where}."
            raise NotJsonError(cause, f"line {self.line}") from None

    def _read_on(self, size: int) -> None:
        try:
            more = self._file.read(size)
        except UnicodeError:
            raise NotJsonError(_NOT_UNICODE) from None
        self._is_all_read = len(more) < size
        self._text = self._text[self._at :] + more
        self._at = self._counted = 0
