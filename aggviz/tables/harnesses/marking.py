"""A harness's answers, made to agree with its own marks when they are compared with the truth."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from aggviz.tables.source import THREE_PLACES
from aggviz.text import counted

# Stands for the truth where a harness marks answers without a target.
RIGHT = "(right)"
EXTRACT = r"Give a pattern (--extract) that finds the answer in a reply, such as “answer is\W*(\w+)”."
_NUMBER = re.compile(r"(-?)\$?((?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?(?:e[+-]?\d+)?|\.\d+)[.,]?", re.ASCII)
# Inspect records a number to five digits.
_ROUNDING = 1e-4


def as_cell(text: str) -> str | float:
    """Harnesses write numbers the English way, so 1,250 and 1.250 have one reading each."""
    if found := _NUMBER.fullmatch(text.strip()):
        digits = found[1] + found[2].replace(",", "")
        return float(digits) if THREE_PLACES.fullmatch(digits) else digits
    return text


@lru_cache(maxsize=4096)
def compared(text: str) -> str | float:
    """What decides whether two answers are the same."""
    text = text.strip()
    return float(as_cell(text)) if _NUMBER.fullmatch(text) else text.casefold()


class Marking:
    """Gives each answer's cell, and counts where the harness and a plain comparison part ways."""

    def __init__(self, harness: str) -> None:
        self._harness = harness
        self._counts: Counter[str] = Counter()

    def estimate(self, answer: str, targets: Sequence[str], is_right: bool | None, reply: str = "") -> str | float:
        """The first of the `targets` is the truth. `is_right` is the harness's mark, if it gave one."""
        given, truth = compared(answer), compared(targets[0])
        self._counts["all"] += 1
        if given == truth:
            self._counts["equal but wrong"] += int(is_right is False)
            return as_cell(answer)
        if is_right is not False and given in map(compared, targets):
            self._counts["another target"] += 1
            return as_cell(targets[0])
        if is_right and isinstance(given, float) and isinstance(truth, float):
            if math.isclose(given, truth, rel_tol=_ROUNDING):
                return as_cell(targets[0])
            self._counts["other number"] += 1
            return as_cell(answer)
        if is_right:
            self._counts["unequal but right"] += 1
            return as_cell(targets[0])
        if isinstance(given, float):
            return as_cell(answer)
        # A pattern for numbers also catches stray signs, such as "$.".
        if isinstance(truth, float) and not any(map(str.isalnum, answer)):
            return ""
        if given == compared(reply) and len(answer.split()) > len(targets[0].split()) + 1:
            self._counts["whole reply"] += 1
        return answer

    def warnings(self) -> list[str]:
        sentences = {
            "another target": "Where there are several targets, the first is the truth. {some} gave another, "
            "and were read as the first.",
            "unequal but right": "{harness} marked {some} right, though they differ from the target. "
            "They were read as the target.",
            "other number": "{harness} marked {some} right, though they are other numbers than the target. "
            "They were kept, so a vote counts them as wrong.",
            "equal but wrong": "{harness} marked {some} wrong, though they equal the target but for case, spaces or "
            "the form of a number. Here they count as right.",
            "whole reply": "{some} are whole replies that are not the target. Each wording counts as a different "
            "wrong answer, so the figures for teams may mislead. {extract}",
        }
        out_of = counted(self._counts["all"], "answer")
        return [
            sentence.format(harness=self._harness, some=f"{self._counts[case]:,} of {out_of}", extract=EXTRACT)
            for case, sentence in sentences.items()
            if self._counts[case]
        ]
