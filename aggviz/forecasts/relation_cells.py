"""The `relation` cell of a clique: relations separated by semicolons, where a bare name covers every question."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from aggviz.coherence.relations import Relation
from aggviz.errors import InputError
from aggviz.notation.chains import chain_warning
from aggviz.notation.names import KEYWORDS, PLAIN_NAME, QUOTED_NAME, read_name
from aggviz.notation.relation_lists import UNCLOSED, bare_kind, parse_relations, spelt_out, split_relations
from aggviz.text import quoted

_MOST_NAMED = 6
_NAME = re.compile(rf"({PLAIN_NAME}|{QUOTED_NAME})(\s*\()?|{UNCLOSED}")


def relation_texts(cell: str, questions: Sequence[str]) -> list[str]:
    """Each relation as a scene would hold it."""
    return [spelt_out(part, questions) for part in split_relations(cell)]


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
        wording = cell if cell.isalpha() and bare_kind(cell, questions) else _anonymous(cell, questions)
        pattern = (len(questions), wording)
        if pattern not in self._patterns:
            texts = split_relations(cell)
            try:
                relations = parse_relations(texts, tuple(questions), allow_bare=True)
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
        name, bracket = match.groups()
        if not name or bracket or name in KEYWORDS:
            return match[0]
        return positions.get(read_name(name), name)

    return _NAME.sub(replace, cell)
