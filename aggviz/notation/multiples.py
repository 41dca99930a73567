"""The multiples in a wall's text, such as the 4 of `pros <= 4 cons`, and that text with some of them changed."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from aggviz.errors import InputError
from aggviz.notation.linear import read_number, read_walls
from aggviz.notation.names import NUMBER, PLAIN_NAME, QUOTED_NAME, read_name
from aggviz.notation.pasted import as_plain
from aggviz.notation.writing import write_number

_TOKEN = re.compile(
    rf"(?P<number>{NUMBER})|(?P<name>{PLAIN_NAME}|{QUOTED_NAME})|(?P<product>[*×·/÷])|(?P<sign>[-−–+])|\S"
)
_RATIO = rf"{NUMBER}(?:\s*[/÷]\s*{NUMBER})?"
# A negative multiple stands in brackets, which tells it from a term that is subtracted.
_LEADING_NUMBER = re.compile(rf"{_RATIO}|\(\s*[-−–]?\s*{_RATIO}\s*\)")
_TRAILING_NUMBER = re.compile(rf"\s*(?:[*×·]\s*{_RATIO}|[/÷]\s*{NUMBER})")


@dataclass(frozen=True)
class _Term:
    """A product that holds a dimension, as in `4 k cons`. Each pair is a start and an end in the text."""

    dimension: str
    whole: tuple[int, int]
    name: tuple[int, int]


class WrittenWall:
    """A constraint that `read_walls` accepts. A dimension that it names twice has the multiple of its first term."""

    def __init__(self, text: str, dimensions: tuple[str, ...], parameters: Iterable[str] = ()) -> None:
        text = as_plain(text, (*dimensions, *parameters))
        self._text, self._dimensions = text, dimensions
        self._terms = sorted(_terms(text, set(dimensions)), key=lambda term: term.whole)
        self._first = {term.dimension: term for term in reversed(self._terms)}

    def repeats(self, dimension: str) -> bool:
        return sum(term.dimension == dimension for term in self._terms) > 1

    def multiples(self, parameters: Mapping[str, Fraction]) -> dict[str, Fraction]:
        """By dimension. One that a slider at 0 wipes out has none."""
        factors = self._other_factors(parameters)
        return {name: self._own_number(self._first[name]) * factor for name, factor in factors.items() if factor}

    def changed(self, multiples: Mapping[str, Fraction], parameters: Mapping[str, Fraction]) -> str:
        """All other text stays, and so does a slider in the term: `k a` becomes `3 k a`."""
        factors = self._other_factors(parameters)
        terms = {}
        for name, multiple in multiples.items():
            term, factor = self._first[name], factors[name]
            if multiple == self._own_number(term) * factor:
                continue
            if not factor:
                raise InputError(f"A slider at 0 multiplies {name}, so its multiple can only be 0. Move the slider.")
            terms[term] = self._with_number(term, multiple / factor)
        return self._replaced(terms)

    def _other_factors(self, parameters: Mapping[str, Fraction]) -> dict[str, Fraction]:
        """What multiplies each dimension besides its own number: sliders, and numbers outside its brackets."""
        ones = {term: self._with_number(term, Fraction(1)) for term in self._first.values()}
        walls = read_walls(self._replaced(dict.fromkeys(self._terms, "0") | ones), self._dimensions, parameters)
        columns = zip(self._dimensions, zip(*walls, strict=True), strict=True)
        return {name: max(map(abs, column)) for name, column in columns if name in self._first}

    def _own_number(self, term: _Term) -> Fraction:
        if leading := _LEADING_NUMBER.match(self._text, *term.whole):
            return read_number(leading[0], {})
        return read_number(f"1{self._trailing_number(term)}", {})

    def _trailing_number(self, term: _Term) -> str:
        """The `/3` of `c/3`, or the `*3` of `c*3`."""
        found = _TRAILING_NUMBER.fullmatch(self._text, term.name[1], term.whole[1])
        return found[0] if found else ""

    def _with_number(self, term: _Term, value: Fraction) -> str:
        text, (start, end) = self._text, term.whole
        number = f"({write_number(value)})" if value < 0 else str(write_number(value))
        if leading := _LEADING_NUMBER.match(text, start, end):
            rest = text[leading.end() : end]
            # `2a` may stay close. `1/2a` would mislead, and `(2)e1` without its brackets is another number.
            close = not rest[0].isalpha() or (leading[0].isdecimal() and "/" not in number)
            return f"{number}{'' if close else ' '}{rest}"
        rest = text[start:end].removesuffix(self._trailing_number(term))
        return rest if value == 1 else f"{number} {rest}"

    def _replaced(self, terms: Mapping[_Term, str]) -> str:
        text = self._text
        for term in sorted(terms, key=lambda term: term.whole, reverse=True):
            start, end = term.whole
            text = text[:start] + terms[term] + text[end:]
        return text


def _terms(text: str, dimensions: set[str]) -> Iterator[_Term]:
    for product in _products(text):
        for token in product:
            if token["name"] and (name := read_name(token[0])) in dimensions:
                yield _Term(name, (product[0].start(), product[-1].end()), token.span())


def _products(text: str) -> Iterator[Sequence[re.Match[str]]]:
    """The tokens between one sum's signs. Those inside brackets make products of their own."""
    open_products: list[list[re.Match[str]]] = [[]]
    for token in _TOKEN.finditer(text):
        product = open_products[-1]
        signs_a_factor = token["sign"] and product and product[-1].lastgroup in ("product", "sign")
        if token[0] == "(":
            product.append(token)
            open_products.append([])
        elif token[0] == ")":
            yield open_products.pop()
            open_products[-1].append(token)
        elif token.lastgroup in ("number", "name", "product") or signs_a_factor:
            product.append(token)
        else:
            yield product
            open_products[-1] = []
    yield open_products.pop()
