"""Relations as text: `partition(a, b, c)`, or a formula such as `c <-> (a and not b)`."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedInput, UnexpectedToken
from lark.lexer import PatternRE, TerminalDef

from aggviz.coherence.relations import Connective, Formula, Relation
from aggviz.errors import InputError
from aggviz.notation.names import KEYWORDS, PLAIN_NAME, QUOTED_NAME, read_name, unknown_name, write_name

MAX_LENGTH = 50_000
MAX_DEPTH = 60

_Node: TypeAlias = Tree[Token] | Token


class RelationKind(NamedTuple):
    fewest: int
    most: int | None
    description: str


RELATION_KINDS = {
    "negation": RelationKind(2, 2, "the second is true exactly when the first is false"),
    "same": RelationKind(2, 2, "both are true, or both are false"),
    "implies": RelationKind(2, 2, "if the first is true, so is the second"),
    "exclusive": RelationKind(2, None, "at most one is true"),
    "partition": RelationKind(2, None, "exactly one is true"),
    "conjunction": RelationKind(3, None, "the last is true exactly when all the others are"),
    "disjunction": RelationKind(3, None, "the last is true exactly when any of the others is"),
    "ladder": RelationKind(2, None, "each implies the next"),
    "given": RelationKind(3, 3, "the first asks for the chance of the second if the third is true"),
    "unasked": RelationKind(1, None, "these events may be used in relations, though nobody gave them a probability"),
}

_GRAMMAR = r"""
?start: call | iff
call: NAME "(" (iff ("," iff)*)? ")"
?iff: implies | iff _IFF implies
?implies: any | any _IMPLIES implies
?any: all (_OR all)*
?all: atom (_AND atom)*
?atom: NAME | _NOT atom -> negated | "(" iff ")"
_IFF: "<->" | "<=>" | "↔" | "⇔"
_IMPLIES: "->" | "=>" | "→" | "⇒"
NAME: /placeholder/
%declare _OR _AND _NOT
%ignore /\s+/
"""
ARROWS = ("_IMPLIES", "_IFF")
_OPERATORS = {"or": "_OR", "and": "_AND", "not": "_NOT"}
_HINT = "Write a relation such as implies(a, b), or a formula with not, and, or, ->, <-> and brackets."


@lru_cache(maxsize=4096)
def parse_relation(text: str, dimensions: tuple[str, ...]) -> Relation:
    """The relation that `text` states, on positions in `dimensions`."""
    tree, positions = _tree(text), _positions(dimensions)
    kind, arguments = _call(tree)
    if not kind:
        return Relation.of_formula(_formula(tree, positions, MAX_DEPTH))
    if kind == "given":
        return _given(arguments, positions)
    return named_relation(kind, tuple(_position(name, positions) for name in _names(kind, arguments)), dimensions)


def relation_tokens(text: str) -> Iterator[Token]:
    """The words and signs of a relation that is known to be valid."""
    return _parser().parse_interactive(text).iter_parse()


def split_kind(text: str) -> tuple[str, str]:
    """A named relation's kind, and the rest. A question may share the kind's name, but a rename must spare it."""
    kind = re.match(r"\s*([A-Za-z]+)\s*(?=\()", text)
    return (kind[0], text[kind.end() :]) if kind and kind[1].lower() in RELATION_KINDS else ("", text)


def written_kind(text: str) -> str:
    """Found without parsing. A formula has none."""
    return split_kind(text)[0].strip().lower()


def written_arguments(text: str) -> list[str]:
    """The text of each name or formula in the brackets of a named relation that is known to be valid."""
    _, opening, *inner, closing = relation_tokens(text)
    marks = [opening, *(token for token in inner if token.type == "COMMA"), closing]
    return [text[before.end_pos : after.start_pos].strip() for before, after in pairwise(marks)]


def declared_events(text: str) -> list[str]:
    """The names in `unasked(…)`. Any other relation declares none."""
    if written_kind(text) != "unasked":
        return []
    return list(map(read_name, _names(*_call(_tree(text)))))


def write_relation(kind: str, names: Iterable[str]) -> str:
    return f"{kind}({', '.join(map(write_name, names))})"


def _tree(text: str) -> _Node:
    if len(text) > MAX_LENGTH:
        raise InputError(f"This relation is longer than the limit of {MAX_LENGTH:,} characters. Split it up.")
    if not text.strip():
        raise InputError(f"The relation is empty. {_HINT}")
    try:
        return _parser().parse(text)
    except UnexpectedInput as error:
        raise _syntax_error(error, text) from None


@lru_cache(maxsize=8)
def _positions(dimensions: tuple[str, ...]) -> dict[str, int]:
    return {name: index for index, name in enumerate(dimensions)}


def _call(tree: _Node) -> tuple[str, list[_Node]]:
    """The kind of a named relation, and what is in its brackets. A formula has neither."""
    if isinstance(tree, Tree) and tree.data == "call":
        return str(tree.children[0]).lower(), tree.children[1:]
    return "", []


def _names(kind: str, arguments: list[_Node]) -> list[str]:
    if not all(isinstance(argument, Token) for argument in arguments):
        raise InputError(f"{kind[:40]} takes names, not formulas. {_HINT}")
    return list(map(str, arguments))


def _given(arguments: list[_Node], positions: dict[str, int]) -> Relation:
    if len(arguments) != 3 or not isinstance(arguments[0], Token):
        raise InputError("Write given(c, A, B): the question c asks for the chance of A if B. A and B may be formulas.")
    question = _position(arguments[0], positions)
    try:
        outcome, condition = (_formula(argument, positions, MAX_DEPTH) for argument in arguments[1:])
    except InputError as error:
        raise InputError(f"{error.cause} An event that has no probability is declared with unasked(…).") from None
    if question in (*Relation.of_formula(outcome).questions, *Relation.of_formula(condition).questions):
        raise InputError(f"{arguments[0]} cannot be a part of its own question. Name the event that it asks about.")
    return Relation.given(question, len(positions) + question, outcome, condition)


def named_relation(kind: str, questions: tuple[int, ...], dimensions: tuple[str, ...]) -> Relation:
    """A named relation, once its name and its number of questions are checked."""
    if kind not in RELATION_KINDS:
        nearest = get_close_matches(kind, RELATION_KINDS, 1)
        cure = f"Did you mean {nearest[0]}?" if nearest else f"Use one of: {', '.join(RELATION_KINDS)}."
        raise InputError(f"No relation is called {kind[:40]}. {cure}")
    fewest, most, description = RELATION_KINDS[kind]
    if not fewest <= len(questions) <= (most or len(questions)):
        wanted = f"{fewest}" if most else f"at least {fewest}"
        cause = f"{kind} takes {wanted} names, not {len(questions)}: it says that {description}."
        if kind == "implies" and len(questions) > fewest:
            cause += " For a step from each to the next, write ladder(a, b, c)."
        raise InputError(cause)
    if len(set(questions)) < len(questions):
        twice = next(question for question in questions if questions.count(question) > 1)
        raise InputError(f"{kind} names {write_name(dimensions[twice])} twice. Name each question once.")
    return Relation.named(kind, questions)


@cache
def _parser() -> Lark:
    def mark_operator(token: Token) -> Token:
        return token.update(type=_OPERATORS.get(token, "NAME"))

    # Within the grammar, Lark would turn the pattern's escapes into bare characters.
    def set_pattern(terminal: TerminalDef) -> None:
        if terminal.name == "NAME":
            terminal.pattern = PatternRE(f"{PLAIN_NAME}|{QUOTED_NAME}")

    return Lark(
        _GRAMMAR, parser="lalr", lexer="basic", lexer_callbacks={"NAME": mark_operator}, edit_terminals=set_pattern
    )


def _formula(node: _Node, positions: dict[str, int], depth: int) -> Formula:
    if isinstance(node, Token):
        return _position(node, positions)
    if not depth:
        raise InputError(f"This formula is nested deeper than the limit of {MAX_DEPTH} levels. Split it up.")
    inputs = tuple(_formula(child, positions, depth - 1) for child in node.children)
    match node.data:
        case "negated":
            return Connective("not", inputs)
        case "all":
            return Connective("and", inputs)
        case "any":
            return Connective("or", inputs)
        case "implies":
            return Connective("or", (Connective("not", inputs[:1]), inputs[1]))
    return Connective("iff", inputs)


def _position(token: str, positions: dict[str, int]) -> int:
    name = read_name(token)
    if token in KEYWORDS:
        if name in positions:
            raise InputError(f'{token} is a keyword. For the question of that name, write "{token}" in quotes.')
        raise InputError(f"{token} needs its questions in brackets, as in {token}(a, b).")
    if name not in positions:
        if name in RELATION_KINDS:
            raise InputError(f"{name} needs its questions in brackets, as in {name}(a, b, c).")
        raise unknown_name(name, positions)
    return positions[name]


def _syntax_error(error: UnexpectedInput, text: str) -> InputError:
    if isinstance(error, UnexpectedCharacters):
        if error.char == '"':
            return InputError(f"The double quote at character {(error.pos_in_stream or 0) + 1} is never closed.")
        found = error.char
    elif isinstance(error, UnexpectedToken) and error.token.type != "$END":
        found = error.token[:40]
    elif text.count("(") > text.count(")"):
        return InputError("A bracket is never closed. Add a ) at the end.")
    else:
        return InputError(f"The relation ends too early. {_HINT}")
    return InputError(
        f"Did not expect {found} at character {(error.pos_in_stream or 0) + 1}. {_HINT} "
        "A name with spaces or signs goes in double quotes."
    )
