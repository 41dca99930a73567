"""Numbers such as `1 - q`, and walls such as `2a <= b + c/3`, read from text."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache
from itertools import pairwise

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from aggviz.errors import InputError
from aggviz.geometry.exact import Vector
from aggviz.notation.names import NUMBER, PLAIN_NAME, QUOTED_NAME, read_name, unknown_name
from aggviz.notation.pasted import as_plain
from aggviz.text import quoted

LONGEST_TEXT = 2000
LARGEST_EXPONENT = 100
_MOST_BITS = 512
OUT_OF_RANGE = (
    f"A number is past the limit. Use 0, or a size from 1e-{LARGEST_EXPONENT} to 1e{LARGEST_EXPONENT},"
    " with at most 50 digits."
)
_GRAMMAR = rf"""
    chain: sum (COMPARISON sum)*
    ?sum: product | sum "+" product -> add | sum ("-" | "−" | "–") product -> subtract
    ?product: signed | product ("*" | "×" | "·") signed -> multiply | product factor -> multiply
        | product ("/" | "÷") signed -> divide
    ?signed: factor | NUMBER -> number | "+" signed | ("-" | "−" | "–") signed -> negate
    ?factor: NAME -> name | "(" sum ")"
    COMPARISON: /<=|>=|==|[=≤≥<>]/
    NUMBER: /{NUMBER}/
    NAME: /{PLAIN_NAME}|{QUOTED_NAME}/
    %ignore /\s+/
"""
_HINTS = {
    ",": "Write decimals with a point, as in 0.5.",
    "%": "Put it straight after a plain number, as in 35%.",
    "\\": r"Of LaTeX, use \le, \ge, \frac{1}{2}, \cdot and \times, and close every brace.",
    "^": "Powers are not linear: use only + - * / and brackets.",
    '"': "Close the quotes round the name.",
    "“": 'Put a name in straight double quotes, as in "deep learning".',
    "'": 'Put a name in double quotes, as in "deep learning".',
}
PLAIN_FRACTION = re.compile(r"-?[0-9]{1,20}(\.[0-9]{1,20}|/[1-9][0-9]{0,19})?")

# A coefficient per dimension's name, and the constant term under None.
_Terms = dict[str | None, Fraction]


def read_number(written: float | str, parameters: Mapping[str, Fraction]) -> Fraction:
    """The exact value of a number as it was written: the float 0.1 is one tenth."""
    if not isinstance(written, str):
        return _literal(repr(written)) if abs(written) < 1e300 else _literal("inf")
    if PLAIN_FRACTION.fullmatch(written):
        return Fraction(written)
    sides, comparisons = _evaluate(written, (), parameters)
    if comparisons:
        raise InputError(f"A number cannot hold “{comparisons[0]}”. Write something like 0.5, 1/3 or 1 - q.")
    return sides[0].get(None, Fraction(0))


def read_walls(text: str, dimensions: tuple[str, ...], parameters: Mapping[str, Fraction]) -> list[Vector]:
    """Walls u, with `u · x ≤ 0`. An equality gives two, `<=` first; a chain is read from left to right."""
    sides, comparisons = _evaluate(text, dimensions, parameters)
    if not comparisons:
        raise InputError("A constraint compares two sides. Add <=, >= or =, as in a <= 2b.")
    walls = []
    for comparison, (left, right) in zip(comparisons, pairwise(sides), strict=True):
        if comparison in "<>":
            raise InputError(f"A cone includes its walls, so it has no strict “{comparison}”. Write {comparison}=.")
        form = _add(left, _scale(right, Fraction(-1)))
        if form.get(None):
            raise InputError(
                "A constraint cannot have a constant term, because a cone has none: what is feasible stays feasible"
                " at any scale. Compare dimensions with each other, and limit the total with a budget."
            )
        wall = tuple(form.get(name, Fraction(0)) for name in dimensions)
        if comparison not in (">=", "≥"):
            walls.append(wall)
        if comparison not in ("<=", "≤"):
            walls.append(tuple(-entry for entry in wall))
    return walls


def _evaluate(
    text: str, dimensions: tuple[str, ...], parameters: Mapping[str, Fraction]
) -> tuple[list[_Terms], list[str]]:
    if len(text) > LONGEST_TEXT:
        raise InputError(f"This text is past the limit of {LONGEST_TEXT:,} characters. Shorten it.")
    # Only a name outside ASCII can be mistaken for a number.
    names = () if text.isascii() else tuple(name for name in (*dimensions, *parameters) if not name.isascii())
    program, comparisons = _compile(text, names)
    stack: list[_Terms] = []
    for operation, token in program:
        if operation == "number":
            stack.append({None: _literal(token)})
        elif operation == "name":
            stack.append(_look_up(read_name(token), dimensions, parameters))
        elif operation == "negate":
            stack.append(_scale(stack.pop(), Fraction(-1)))
        else:
            right = stack.pop()
            stack.append(_combine(operation, stack.pop(), right))
    return stack, list(comparisons)


def _look_up(name: str, dimensions: tuple[str, ...], parameters: Mapping[str, Fraction]) -> _Terms:
    if name in dimensions:
        return {name: Fraction(1)}
    if name in parameters:
        return {None: parameters[name]}
    if name.lower() in ("nan", "inf", "infinity"):
        raise InputError(f"{name} is not a finite number. Write an ordinary number.")
    raise unknown_name(name, [*dimensions, *parameters])


def _combine(operation: str, left: _Terms, right: _Terms) -> _Terms:
    if operation in ("add", "subtract"):
        return _add(left, right if operation == "add" else _scale(right, Fraction(-1)))
    if operation == "multiply" and left.keys() == {None}:
        left, right = right, left
    if right.keys() != {None}:
        raise InputError(f"Constraints are linear, so you cannot {operation} by a dimension here. Use a number.")
    if operation == "divide" and not right[None]:
        raise InputError("This divides by zero. Change the divisor.")
    return _scale(left, right[None] if operation == "multiply" else 1 / right[None])


def _add(left: _Terms, right: _Terms) -> _Terms:
    return {key: _in_range(left.get(key, Fraction(0)) + right.get(key, 0)) for key in left | right}


def _scale(form: _Terms, factor: Fraction) -> _Terms:
    return {key: _in_range(value * factor) for key, value in form.items()}


@lru_cache(maxsize=4096)
def _literal(text: str) -> Fraction:
    if text in ("nan", "inf"):
        raise InputError(f"This is not a finite number of size up to 1e{LARGEST_EXPONENT}. Write an ordinary number.")
    # Checked as text, because 1e999999999 would take minutes to build.
    if len(text) > 200 or len(text.lower().partition("e")[2].lstrip("+-0")) > 3:
        raise InputError(OUT_OF_RANGE)
    return _in_range(Fraction(text))


def _in_range(value: Fraction) -> Fraction:
    top, bottom, limit = abs(value.numerator), value.denominator, 10**LARGEST_EXPONENT
    too_large, too_small = top > limit * bottom, 0 < top * limit < bottom
    if max(top, bottom).bit_length() > _MOST_BITS or too_large or too_small:
        raise InputError(OUT_OF_RANGE)
    return value


@lru_cache(maxsize=1024)
def _compile(written: str, names: tuple[str, ...]) -> tuple[tuple[tuple[str, str], ...], tuple[str, ...]]:
    """The sides in postfix order, and the comparisons between them. No recursion, so nesting cannot overflow."""
    text = as_plain(written, names)
    within = "" if text == written else f" of {quoted(text)}"
    if not text.strip():
        raise InputError("This is empty. Type something here, or remove the entry.")
    try:
        chain = _parser().parse(text)
    except UnexpectedCharacters as error:
        hint = _HINTS.get(error.char, "Use numbers, names, + - * / and brackets.")
        where = f"Unexpected “{error.char}” at character {(error.pos_in_stream or 0) + 1}{within}."
        raise InputError(f"{where} {hint}") from None
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise InputError("The text ends too soon. Add the missing term or closing bracket.") from None
        where = f"Unexpected “{error.token}” at character {(error.token.start_pos or 0) + 1}{within}."
        raise InputError(f"{where} Check for a missing sign, term or bracket before it.") from None
    program: list[tuple[str, str]] = []
    pending = [side for side in chain.children if isinstance(side, Tree)]
    while pending:
        node = pending.pop()
        program.append((str(node.data), str(node.children[0]) if isinstance(node.children[0], Token) else ""))
        pending += [child for child in node.children if isinstance(child, Tree)]
    return tuple(reversed(program)), tuple(str(child) for child in chain.children if isinstance(child, Token))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="chain", parser="lalr", maybe_placeholders=False)
