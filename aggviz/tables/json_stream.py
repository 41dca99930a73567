"""JSON text, taken one value at a time, so that a large file is never held as objects."""

import codecs
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from pydantic_core import from_json

from aggviz.errors import InputError

# As objects, a value can take 25 times the room of its text.
LONGEST_VALUE = 2**24
_BLOCK = 2**18
# Enough for any number, word or escape, which the end of a block could otherwise cut in two.
_LOOKAHEAD = 64
_VISIBLE = re.compile(r"[^ \t\n\ufeff]")
_UNFINISHED = re.compile(r"[\w.+\\-]*\s*")
_NOT_UNICODE = "JSON must be Unicode text, and this is not. Save it as UTF-8."
_TOO_WIDE = f"One JSON value is over the limit of {LONGEST_VALUE:,} characters. Save the table as JSON Lines."
_DECODER = json.JSONDecoder()


class NotJsonError(InputError):
    """Text that began as JSON does, but is not a table in JSON."""


class CutOffError(NotJsonError):
    """The file ends inside a value."""


class JsonStream:
    """`line` is where the next value starts, once `peek` has found it."""

    def __init__(self, data: bytes) -> None:
        self.line = 1
        self._bytes = io.BytesIO(data)
        self._decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(json.detect_encoding(data))(), True)
        self._text = ""
        self._at = self._counted = 0
        self._is_all_read = False
        self._is_new_block = False

    @property
    def bytes_read(self) -> int:
        return self._bytes.tell()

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

    def lines(self) -> tuple[Sequence[int], list[Any]]:
        """The next values, at least one, and the lines on which they start."""
        block = self._block_up_to("\n")
        texts = {number: text for number, text in enumerate(block.split("\n"), self.line) if text}
        if values := self._at_once(texts.values(), len(block)):
            return list(texts), values
        return [self.line], [self.value()]

    def items(self) -> Iterator[list[Any]]:
        """The values of the list that comes next, some at a time."""
        for _ in self._entries("[", "]"):
            block = self._block_up_to("},")
            lists = self._at_once([f"[{block}}}]"], len(block) + 1) if block else []
            yield lists[0] if lists else [self.value()]

    def _block_up_to(self, mark: str) -> str:
        """The text in hand, as far as its last such mark. Each block is offered only once."""
        is_new, self._is_new_block = self._is_new_block, False
        return self._text[self._at : max(0, self._text.rfind(mark, self._at, self._at + _BLOCK))] if is_new else ""

    def _at_once(self, texts: Iterable[str], length: int) -> list[Any]:
        """Several times as fast as `value`, which reads whatever this cannot, or says what is wrong with it."""
        try:
            values = list(map(from_json, texts))
        except ValueError:
            return []
        self._at += length
        return values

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
            self._read_on(max(min(3 * held, LONGEST_VALUE - held), _BLOCK))
        elif is_open_text or _UNFINISHED.fullmatch(self._text, error.pos):
            raise self._cut_off() from None
        else:
            line = self.line + self._text.count("\n", self._at, error.pos)
            where = f" on line {line}" if line > self.line else ""
            cause = f"This is not valid JSON: {error.msg[0].lower()}{error.msg[1:].removesuffix(' at')}{where}."
            raise NotJsonError(cause, f"line {self.line}") from None

    def _read_on(self, size: int) -> None:
        block = self._bytes.read(size)
        try:
            # The decoder holds back a character that is cut in two, even the last, so a cut there is like any other.
            more = self._decoder.decode(block)
        except UnicodeDecodeError as error:
            line = self._bytes.getvalue().count(b"\n", 0, self._bytes.tell() - len(error.object) + error.start) + 1
            raise NotJsonError(_NOT_UNICODE, f"line {line}") from None
        self._is_all_read = len(block) < size
        self._text = self._text[self._at :] + more
        self._is_new_block = True
        self._at = self._counted = 0
