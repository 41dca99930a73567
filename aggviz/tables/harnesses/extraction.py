"""Finding out how lm-evaluation-harness took an answer from a reply, since its log does not say."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from aggviz.tables.harnesses.marking import compared

_NUMBER = r"(-?\$?\d[\d,]*(?:\.\d+)?)"
_LEAD = r"(?i:answer(?: is:?|:))[ *]{0,4}"
_FIRST, _LAST = 0, -1


@dataclass(frozen=True)
class Extraction:
    """`which` is the position of the match that counts."""

    name: str
    pattern: re.Pattern[str]
    which: int = _FIRST

    def answer(self, reply: str) -> str:
        found: list[str] = self.pattern.findall(reply)
        return found[self.which].strip() if found else ""

    def gives(self, answer: str, replies: Sequence[str], by_majority: bool) -> bool:
        votes = Counter(map(self.answer, replies if by_majority else replies[:1]))
        return compared(votes.most_common(1)[0][0]) == compared(answer)


WHOLE_REPLY = Extraction("the whole reply", re.compile("(.+)", re.DOTALL))
_USUAL = (
    Extraction("the number after “####”", re.compile(f"#### {_NUMBER}")),
    Extraction("the number after “answer is”", re.compile(_LEAD + _NUMBER)),
    Extraction("the letter after “answer is”", re.compile(_LEAD + r"\(?([A-J])\b")),
    Extraction("the word after “answer is”", re.compile(_LEAD + r"(\w+)")),
    Extraction("the words after “answer is”", re.compile(_LEAD + r"([^.\n]+)")),
    Extraction("the last \\boxed{…}", re.compile(r"\\boxed\{([^{}]*)\}"), _LAST),
    WHOLE_REPLY,
    Extraction("the last number", re.compile(_NUMBER), _LAST),
    Extraction("the first number", re.compile(_NUMBER)),
    Extraction("the first letter from A to J", re.compile(r"\b([A-J])\b")),
    Extraction("the first word", re.compile(r"(\w+)")),
)


def fitting_extraction(cases: Sequence[tuple[str, Sequence[str]]]) -> Extraction | None:
    """The first usual way that gives the harness's answer in every case: from the first reply, or by majority."""
    if not any(answer for answer, _ in cases):
        return None
    for extraction in _USUAL:
        for by_majority in (False, True):
            if all(extraction.gives(answer, replies, by_majority) for answer, replies in cases):
                return extraction
    return None
