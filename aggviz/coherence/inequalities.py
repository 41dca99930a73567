"""Relations as linear inequalities on 0/1 variables, with a further variable for each part of a formula (Tseitin)."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from math import inf
from typing import NamedTuple

from aggviz.coherence.relations import Formula, Relation


class _Truth(NamedTuple):
    """The truth of a formula, as `constant + sign × variable`."""

    variable: int
    sign: int = 1
    constant: int = 0

    def negated(self) -> "_Truth":
        return _Truth(self.variable, -self.sign, 1 - self.constant)


class Inequality(NamedTuple):
    """`low ≤ Σ weight × variable ≤ high`."""

    weights: dict[int, int]
    low: float
    high: float


class Inequalities:
    """Their 0/1 solutions are exactly the worlds. The first variables are the `events`, in that order."""

    def __init__(self, events: Iterable[int], relations: Iterable[Relation]) -> None:
        self._terms: dict[Formula, _Truth] = {event: _Truth(place) for place, event in enumerate(events)}
        self.width = len(self._terms)
        self.rows: list[Inequality] = []
        for relation in dict.fromkeys(relations):
            self._require(relation.formula)

    def _require(self, formula: Formula) -> None:
        if isinstance(formula, int) or formula.operator == "not":
            self._any([self._term(formula)])
            return
        if formula.operator == "and":
            for part in formula.inputs:
                self._require(part)
            return
        parts = list(map(self._term, formula.inputs))
        match formula.operator:
            case "or":
                self._any(parts)
            case "at_most_one":
                self._add(parts, -inf, 1)
            case "iff":
                self._add([parts[0].negated(), parts[1]], 1, 1)
            case "rising":
                for lower, upper in pairwise(parts):
                    self._any([lower.negated(), upper])

    def _term(self, formula: Formula) -> _Truth:
        if isinstance(formula, int) or formula in self._terms:
            return self._terms[formula]
        parts = list(map(self._term, formula.inputs))
        if formula.operator == "not":
            return parts[0].negated()
        whole = self._terms[formula] = _Truth(self.width)
        self.width += 1
        # The other connectives come from named relations, which never stand inside a formula.
        match formula.operator:
            case "or":
                self._define_any(whole, parts)
            case "and":
                self._define_any(whole.negated(), [part.negated() for part in parts])
            case "iff":
                first, second = parts
                self._any([whole, first, second])
                self._any([whole, first.negated(), second.negated()])
                self._any([whole.negated(), first.negated(), second])
                self._any([whole.negated(), first, second.negated()])
        return whole

    def _define_any(self, whole: _Truth, parts: list[_Truth]) -> None:
        self._any([whole.negated(), *parts])
        for part in parts:
            self._any([part.negated(), whole])

    def _any(self, terms: list[_Truth]) -> None:
        self._add(terms, 1, inf)

    def _add(self, terms: list[_Truth], low: float, high: float) -> None:
        weights: dict[int, int] = defaultdict(int)
        for term in terms:
            weights[term.variable] += term.sign
        constant = sum(term.constant for term in terms)
        self.rows.append(Inequality(weights, low - constant, high - constant))
