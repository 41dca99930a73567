"""`aggviz.repair`: one forecast, in one call. It loads no library for tables."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from numbers import Real
from typing import SupportsFloat

import numpy as np

from aggviz.coherence.polytope import HeldClash
from aggviz.coherence.repairs import Repairs
from aggviz.coherence.scores import CERTAINTIES_READ, Score, certainties, checked_score
from aggviz.coherence.system import System, build_system
from aggviz.coherence.work_cap import WorkCap
from aggviz.errors import InputError
from aggviz.forecasts.choices import as_texts
from aggviz.geometry.arrays import Flags, Floats
from aggviz.geometry.tolerance import COHERENT_WITHIN
from aggviz.notation.chains import chain_warning
from aggviz.notation.relation_lists import parse_relations, split_relations
from aggviz.text import number, quoted, short_repr, some_of

MOST_QUESTIONS = 1000


@dataclass(frozen=True)
class Repair:
    """A forecast that fits together. `coherent` and `residual` describe the one that was given, whatever the score.

    `bounds` is None unless the search reached its cap. It then has proven bounds on `residual` and the best `gain`.
    """

    probabilities: dict[str, float]
    coherent: bool
    gain: float
    residual: float
    warnings: list[str]
    bounds: dict[str, tuple[float, float]] | None = None

    def __repr__(self) -> str:
        if self.bounds:
            return short_repr("Repair", _bounds_text(self.bounds))
        finding = "coherent" if self.coherent else f"residual {number(self.residual)}, gain {number(self.gain)}"
        return short_repr("Repair", finding)


def repair(
    probabilities: Mapping[str, SupportsFloat],
    relations: str | Iterable[str],
    *,
    score: str = "brier",
    fixed: str | Iterable[str] = (),
) -> Repair:
    """Make probabilities fit together, so that they score better whatever happens.

    The repair p maximises `min_w L_w(q) − L_w(p)` over the worlds w, where q is what was given and L the loss.

    Args:
        probabilities: Each question's name, and its probability.
        relations: Text with `;` between relations, or a list of them. A bare name such as `partition` covers all the
            questions, in order.
        score: `brier` or `log`.
        fixed: The names of answers that must not move. The gain is then no longer sure.

    Returns:
        The repair, with `probabilities`, `coherent`, `gain`, `residual` and `warnings`.

    Raises:
        InputError: For a number outside 0 to 1, relations that cannot be read or cannot hold, or fixed answers that
            clash.
    """
    chosen, (names, quote) = checked_score(score), _read_probabilities(probabilities)
    system, doubts = _read_relations(as_texts(relations, "relations"), names)
    held, cap = _read_fixed(as_texts(fixed, "fixed"), names), WorkCap()
    plain = found = system.polytope.repairs(quote, cap=cap)
    if chosen != "brier" or held.any():
        try:
            found = system.polytope.repairs(quote, chosen, held, cap)
        except HeldClash as clash:
            raise clash.naming([names[index] for index in clash.questions]) from None
    bounds = _bounds(plain, found)
    return Repair(
        dict(zip(names, found.points[0].tolist(), strict=True)),
        coherent=bool(plain.residual[0] <= COHERENT_WITHIN),
        gain=float(found.gain[0]),
        residual=float(plain.residual[0]),
        warnings=[*doubts, *_warnings(names, quote, chosen, held, found, bounds)],
        bounds=bounds,
    )


def _read_probabilities(probabilities: object) -> tuple[tuple[str, ...], Floats]:
    if not isinstance(probabilities, Mapping) or not probabilities:
        raise InputError("Give a dict from each question’s name to its probability.", "probabilities")
    if len(probabilities) > MOST_QUESTIONS:
        cause = f"There are {len(probabilities):,} questions, and the limit is {MOST_QUESTIONS:,}. Split them up."
        raise InputError(cause, "probabilities")
    for name, value in probabilities.items():
        if not isinstance(name, str):
            raise InputError(f"A question’s name is text, and {quoted(repr(name))} is not.", "probabilities")
        if not isinstance(value, float | Real | Decimal) or not 0 <= float(value) <= 1:
            cause = f"{quoted(str(value))} is not a number from 0 to 1. Write 35% as 0.35."
            raise InputError(cause, f"probabilities/{name}")
    return tuple(probabilities), np.array([list(map(float, probabilities.values()))])


# A service sends the same relations with every request.
@lru_cache(maxsize=32)
def _read_relations(written: tuple[str, ...], names: tuple[str, ...]) -> tuple[System, tuple[str, ...]]:
    texts = [part for text in written for part in split_relations(text)]
    relations = parse_relations(texts, names, allow_bare=True)
    doubts = list(filter(None, map(chain_warning, texts)))[:1]
    related = {question for relation in relations for question in relation.questions}
    if free := [quoted(name) for index, name in enumerate(names) if index not in related]:
        doubts.append(f"No relation mentions {some_of(free)}, so any answer fits there.")
    return build_system(len(names), relations, None), tuple(doubts)


def _read_fixed(fixed: tuple[str, ...], names: tuple[str, ...]) -> Flags:
    held = np.zeros(len(names), dtype=bool)
    for name in fixed:
        if name not in names:
            raise InputError(f"No question is called {quoted(name)}. Use one of the dict’s keys.", "fixed")
        held[names.index(name)] = True
    return held


def _bounds(plain: Repairs, found: Repairs) -> dict[str, tuple[float, float]] | None:
    if not (plain.capped[0] or found.capped[0]):
        return None
    return {
        "residual": (float(np.sqrt(plain.least[0])), float(plain.residual[0])),
        "gain": (float(found.least[0]), float(found.value[0])),
    }


def _warnings(
    names: tuple[str, ...],
    quote: Floats,
    score: Score,
    held: Flags,
    found: Repairs,
    bounds: dict[str, tuple[float, float]] | None,
) -> Iterable[str]:
    def named(flags: Flags) -> str:
        return some_of([quoted(names[index]) for index in np.flatnonzero(flags)])

    if score == "log" and (certain := certainties(quote[0], score, held)).any():
        yield f"{CERTAINTIES_READ}: see {named(certain)}."
    if held.any() and found.value[0] > 0:
        yield "Some answers are fixed, so the gain is no longer sure: the repair may score worse in some worlds."
    if found.only_conditional[0]:
        yield (
            f"The answers to {named(found.parts[0] > 0)} clash only under a condition that may have no chance. "
            "They were repaired by themselves, which gains nothing unless it holds."
        )
    if bounds:
        yield (
            f"The search reached its cap on work, so there are only proven bounds: {_bounds_text(bounds)}. `residual` "
            "is the upper bound, and `gain` what this repair is sure of. It fits together, but may score worse."
        )


def _bounds_text(bounds: dict[str, tuple[float, float]]) -> str:
    names = {"residual": "the residual", "gain": "the best gain"}
    return ", and ".join(
        f"{names[key]} is between {number(low)} and {number(high)}" for key, (low, high) in bounds.items()
    )
