"""Logical relations between yes/no questions, and their truth in partly decided worlds."""

from dataclasses import dataclass
from functools import cached_property
from math import log2, prod
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

# A row per question and a column per world. With these three values, `not` is a change of sign,
# `and` is a minimum and `or` is a maximum.
PartialWorlds: TypeAlias = NDArray[np.int8]
NO, OPEN, YES = -1, 0, 1


class Connective(NamedTuple):
    operator: Literal["not", "and", "or", "iff", "at_most_one", "rising"]
    inputs: tuple["Formula", ...]


Formula: TypeAlias = int | Connective


@dataclass(frozen=True)
class Relation:
    """A named relation on `questions`, in the order written, or a formula that mentions them.

    Indices past the last question are events that nobody gave a probability: unasked ones, and conditions.
    """

    kind: str
    questions: tuple[int, ...]
    formula: Formula

    @classmethod
    def named(cls, kind: str, questions: tuple[int, ...]) -> "Relation":
        return cls(kind, questions, _meaning(kind, questions))

    @classmethod
    def of_formula(cls, formula: Formula) -> "Relation":
        return cls("formula", tuple(dict.fromkeys(_mentions(formula))), formula)

    @classmethod
    def given(cls, question: int, condition_event: int, outcome: Formula, condition: Formula) -> "Relation":
        """In a world, the question stands for "outcome and condition". With the condition, that settles its score."""
        both = Connective("iff", (question, Connective("and", (outcome, condition_event))))
        formula = Connective("and", (both, Connective("iff", (condition_event, condition))))
        return cls("given", tuple(dict.fromkeys([question, condition_event, *_mentions(formula)])), formula)

    def truth(self, answers: PartialWorlds) -> PartialWorlds:
        """Per world: YES or NO where that is already certain, else OPEN."""
        return _truth(self.formula, answers)

    def holds(self, worlds: NDArray[np.generic]) -> NDArray[np.bool_]:
        """Whether each 0/1 row obeys the relation."""
        return np.asarray(self.truth(np.where(worlds.T, YES, NO).astype(np.int8)) == YES)

    @cached_property
    def tightness(self) -> float:
        """Roughly how many halvings of the worlds the relation causes."""
        return -log2(max(_chance(self.formula), 2.0 ** -len(self.questions)))

    @cached_property
    def extent(self) -> tuple[int, int]:
        """How many connectives and how many mentions of a question one evaluation visits."""
        return _connectives(self.formula), len(_mentions(self.formula))


def _meaning(kind: str, questions: tuple[int, ...]) -> Formula:
    parts, last = questions[:-1], questions[-1]
    match kind:
        case "same":
            return Connective("iff", questions)
        case "implies":
            return Connective("or", (Connective("not", parts), last))
        case "ladder":
            return Connective("rising", questions)
        case "unasked":
            return Connective("or", (last, Connective("not", (last,))))
        case "exclusive":
            return Connective("at_most_one", questions)
        case "negation" | "partition":
            return Connective("and", (Connective("at_most_one", questions), Connective("or", questions)))
        case "conjunction":
            return Connective("iff", (Connective("and", parts), last))
        case "disjunction":
            return Connective("iff", (Connective("or", parts), last))
    raise ValueError(f"no relation is called {kind}")


def _truth(formula: Formula, answers: PartialWorlds) -> PartialWorlds:
    if isinstance(formula, int):
        return np.asarray(answers[formula])
    if all(isinstance(part, int) for part in formula.inputs):
        inputs = answers[np.array(formula.inputs)]
    else:
        inputs = np.array([_truth(part, answers) for part in formula.inputs])
    match formula.operator:
        case "not":
            result = -inputs[0]
        case "and":
            result = inputs.min(axis=0)
        case "or":
            result = inputs.max(axis=0)
        case "iff":
            result = inputs[0] * inputs[1]
        case "at_most_one":
            certain = (inputs == YES).sum(axis=0, dtype=np.int16)
            result = np.where(certain > 1, NO, inputs.all(axis=0))
        case "rising":
            result = np.maximum(-np.maximum.accumulate(inputs[:-1], axis=0), inputs[1:]).min(axis=0)
    return np.asarray(result, dtype=np.int8)


def _mentions(formula: Formula) -> list[int]:
    return [formula] if isinstance(formula, int) else [index for part in formula.inputs for index in _mentions(part)]


def _connectives(formula: Formula) -> int:
    return 0 if isinstance(formula, int) else 1 + sum(map(_connectives, formula.inputs))


def _chance(formula: Formula) -> float:
    """The chance that the formula holds, were each mention a separate coin."""
    if isinstance(formula, int):
        return 0.5
    chances = [_chance(part) for part in formula.inputs]
    every, none = prod(chances), prod(1 - chance for chance in chances)
    return {
        "not": none,
        "and": every,
        "or": 1 - none,
        "iff": every + none,
        "at_most_one": (len(chances) + 1) * none,
        "rising": (len(chances) + 1) * none,
    }[formula.operator]
