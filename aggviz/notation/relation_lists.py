"""Several relations together: the events that they declare, and the short forms of a table's cell."""

import re
from collections.abc import Sequence

from aggviz.coherence.relations import Relation
from aggviz.errors import InputError, at
from aggviz.notation.names import KEYWORDS, PLAIN_NAME, QUOTED_NAME, write_name
from aggviz.notation.relations import declared_events, named_relation, parse_relation, write_relation

# A quotation mark that is never closed takes the rest of the text, or each later one would scan it again.
UNCLOSED = r'"[\s\S]*'
_PART = re.compile(rf"(?:{QUOTED_NAME}|{UNCLOSED}|[^;])+")
_WORD = re.compile(PLAIN_NAME)


def split_relations(cell: str) -> list[str]:
    """Relations that are separated by semicolons."""
    return list(filter(None, map(str.strip, _PART.findall(cell))))


def bare_kind(text: str, questions: Sequence[str]) -> str:
    """A single word that is no question is a kind of relation, perhaps mistyped. Anything else gives no kind."""
    is_kind = text.lower() in KEYWORDS or (_WORD.fullmatch(text) and text not in questions)
    return text.lower() if is_kind else ""


def spelt_out(text: str, questions: Sequence[str]) -> str:
    """A bare kind, such as `partition`, covers every question."""
    kind = bare_kind(text, questions)
    return write_relation(kind, questions) if kind else text


def parse_relations(
    texts: Sequence[str], questions: tuple[str, ...], *, allow_bare: bool = False
) -> tuple[Relation, ...]:
    """Unasked events are numbered after the questions. An error's place is `relations/` and the index of its text."""
    names = questions
    for index, text in enumerate(texts):
        with at(f"relations/{index}"):
            names += tuple(_new_events(text, questions, names))
    relations = []
    for index, text in enumerate(texts):
        with at(f"relations/{index}"):
            kind = bare_kind(text, names) if allow_bare else ""
            if kind in ("given", "unasked"):
                raise InputError(f"{kind} needs its names in brackets, as in given(c, A, B) or unasked(x).")
            relations.append(
                named_relation(kind, tuple(range(len(questions))), names) if kind else parse_relation(text, names)
            )
    _check_conditionals(relations, names, len(questions))
    return tuple(relations)


def _new_events(text: str, questions: tuple[str, ...], known: tuple[str, ...]) -> list[str]:
    events = declared_events(text)
    for event in events:
        if event in questions:
            raise InputError(
                f"{write_name(event)} is one of the questions, so it is not unasked. Remove one of the two."
            )
    return [event for event in dict.fromkeys(events) if event not in known]


def _check_conditionals(relations: list[Relation], names: tuple[str, ...], asked: int) -> None:
    """A conditional question is void where its condition fails, so it is no event that others could speak of."""
    defined = {relation.questions[0]: relation for relation in reversed(relations) if relation.kind == "given"}
    for index, relation in enumerate(relations if defined else ()):
        for question in filter(defined.__contains__, relation.questions):
            name, place = write_name(names[question]), f"relations/{index}"
            if question >= asked:
                raise InputError(f"{name} is unasked, but the first name in given must be a question.", place)
            if relation != defined[question]:
                cause = f"{name} is a conditional question, so no other relation may use it."
                raise InputError(f"{cause} Use the events that it asks about.", place)
