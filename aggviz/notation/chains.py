"""Chains such as `a -> b -> c`, which look like a step for each arrow and mean something else."""

import re
from functools import lru_cache, reduce
from itertools import pairwise

from lark import Token

from aggviz.notation.relations import ARROWS, relation_tokens
from aggviz.text import clipped, one_line

_LONGEST_SHOWN = 200
_ANY_ARROW = re.compile("[>→⇒↔⇔]")


@lru_cache(maxsize=4096)
def chain_warning(text: str) -> str:
    """For a valid relation: how its first chain is read, and how to write what it looks like. Empty if it has none."""
    chain = _first_chain(text) if _ANY_ARROW.search(text) else None
    if chain is None:
        return ""
    start, arrows, end = chain
    starts, ends = [start, *(arrow.end_pos for arrow in arrows)], [*(arrow.start_pos for arrow in arrows), end]
    terms = [text[a:b].strip() for a, b in zip(starts, ends, strict=True)]
    steps = " and ".join(f"({a} {arrow} {b})" for (a, b), arrow in zip(pairwise(terms), arrows, strict=True))
    if all(arrow.type == "_IFF" for arrow in arrows):
        look = "which does not say that all are the same. If you meant that"
    else:
        look = "which is not a ladder. If you meant a ladder, where each implies the next"
    written, read, cure = (
        one_line(clipped(formula, _LONGEST_SHOWN))
        for formula in (text[start:end].strip(), _as_read(terms, arrows), steps)
    )
    return f"“{written}” is read as “{read}”, {look}, write “{cure}”. Otherwise add the brackets."


def _first_chain(text: str) -> tuple[int, list[Token], int] | None:
    """The start, the arrows and the end of a stretch with several arrows and no bracket to group them."""
    levels: list[tuple[int, list[Token]]] = [(0, [])]
    for token in relation_tokens(text):
        if token.type in ARROWS:
            levels[-1][1].append(token)
        elif token.type == "LPAR":
            levels.append((token.end_pos or 0, []))
        elif token.type in ("RPAR", "COMMA"):
            start, arrows = levels.pop()
            if len(arrows) > 1:
                return start, arrows, token.start_pos or 0
            if token.type == "COMMA":
                levels.append((token.end_pos or 0, []))
    _, arrows = levels[0]
    return (0, arrows, len(text)) if len(arrows) > 1 else None


def _as_read(terms: list[str], arrows: list[Token]) -> str:
    """The chain with the grammar's own brackets: -> binds first and from the right, then <-> from the left."""
    sides = [[terms[0]]]
    for arrow, term in zip(arrows, terms[1:], strict=True):
        if arrow.type == "_IFF":
            sides.append([])
        sides[-1].append(term)
    implications = [reduce(lambda then, given: f"({given} -> {then})", reversed(side)) for side in sides]
    return reduce(lambda left, right: f"({left} <-> {right})", implications)[1:-1]
