"""The `relation` cell of a clique: relations separated by semicolons, where a bare name covers every question."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from aggviz.coherence.relations import Relation
from aggviz.errors import InputError
from aggviz.notation.chains import chain_warning
from aggviz.notation.names import KEYWORDS, PLAIN_NAME, QUOTED_NAME, read_name
from aggviz.notation.relations import RELATION_KINDS, parse_relation, write_relation
from aggviz.text import quoted

_MOST_NAMED = 6
# A quotation mark that is never closed takes the rest of the cell, or each later one would scan it again.
_UNCLOSED = r'"[\s\S]*'
_PART = re.compile(rf"(?:{QUOTED_NAME}|{_UNCLOSED}|[^;])+")
_NAME = re.compile(f"({PLAIN_NAME}|{QUOTED_NAME})|{_UNCLOSED}")


def relation_texts(cell: str, questions: Sequence[str]) -> list[str]:
    """Each relation as a scene would hold it."""
    texts = []
    for part in filter(None, map(str.strip, _PART.findall(cell))):
        mistyped = part not in questions and re.fullmatch(PLAIN_NAME, part)
        if part.lower() in RELATION_KINDS or mistyped:
            texts.append(write_relation(part.lower(), questions))
        else:
            texts.append(part)
    return texts


class CellReading(NamedTuple):
    """`logic` is a number in `RelationReader.distinct`. `chained`: a formula has arrows that no brackets group."""

    logic: int
    chained: bool


class RelationReader:
    """Reads many cells, and parses each pattern once, whatever the questions are called."""

    def __init__(self) -> None:
        self.distinct: dict[tuple[int, tuple[Relation, ...]], int] = {}
        """Each number of questions and its relations, numbered in order of first appearance."""
        self._patterns: dict[tuple[int, str], CellReading] = {}

    def read(self, cell: str, questions: Sequence[str]) -> CellReading:
        wording = cell if cell in RELATION_KINDS else _anonymous(cell, questions)
        pattern = (len(questions), wording)
        if pattern not in self._patterns:
            texts = relation_texts(cell, questions)
            try:
                relations = tuple(parse_relation(text, tuple(questions)) for text in texts)
            except InputError as error:
                # The fault may lie in another row, whose clique or question is spelt differently.
                found = ", ".join(map(quoted, questions[:_MOST_NAMED]))
                if len(questions) > _MOST_NAMED:
                    found += ", …"
                raise InputError(f"{error.cause} The rows with this clique’s name ask about {found}.") from None
            if not relations:
                raise InputError("There is no relation. Say how the questions are related, such as: partition.")
            logic = self.distinct.setdefault((len(questions), relations), len(self.distinct))
            self._patterns[pattern] = CellReading(logic, any(map(chain_warning, texts)))
        return self._patterns[pattern]


def _anonymous(cell: str, questions: Sequence[str]) -> str:
    """The cell with each question replaced by its position. The reader of tables has removed any NUL."""
    positions = {name: f"\0{index}\0" for index, name in enumerate(questions)}

    def replace(match: re.Match[str]) -> str:
        name = match[1]
        if not name or name in KEYWORDS:
            return match[0]
        return positions.get(read_name(name), name)

    return _NAME.sub(replace, cell)
