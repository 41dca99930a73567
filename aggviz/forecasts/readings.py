"""Signs that a table's relations do not say what their writer meant."""

from collections.abc import Iterator

import numpy as np

from aggviz.forecasts.cliques import Cliques
from aggviz.geometry.arrays import Flags
from aggviz.notation.chains import chain_warning
from aggviz.text import clipped, one_line, quoted

# Bare, each of these gives the last question a part of its own. In a ladder, every question has one.
_ORDERED = frozenset({"implies", "conjunction", "disjunction", "ladder"})


def reading_warnings(cliques: Cliques) -> Iterator[str]:
    if cliques.chained.any():
        texts = cliques.relation_texts(int(cliques.chained.argmax()))
        warning = next(filter(None, map(chain_warning, texts)))
        yield f"Arrows are chained without brackets in {cliques.named(cliques.chained)}. {warning}"
    unrelated = _unrelated(cliques)
    if unrelated.any():
        yield (
            f"A question is in no relation in {cliques.named(cliques.any_question(unrelated))}, so any answer to it "
            f"fits. Check the spelling of {cliques.questions_named(unrelated)}."
        )
    yield from _reordered(cliques)
    falling = _falling_ladders(cliques)
    if falling.any():
        yield (
            f"The answers only fall along the ladder in {cliques.named(falling)}, so it may be upside down. In a "
            "ladder each question implies the next, so the least likely comes first."
        )


def _falling_ladders(cliques: Cliques) -> Flags:
    """Per clique, whether a ladder of three or more has mean answers that never rise, and do fall."""
    forecasts, falling = cliques.forecasts, np.zeros(len(cliques.name), dtype=bool)
    count = len(cliques.questions.name)
    totals, answers = (np.bincount(forecasts.question, each, count) for each in (forecasts.mean, None))
    means = totals / np.where(answers, answers, np.nan)
    for logic, (size, relations) in enumerate(cliques.logics):
        for ladder in (relation for relation in relations if relation.kind == "ladder"):
            if len(rungs := [question for question in ladder.questions if question < size]) > 2:
                alike = np.flatnonzero(cliques.logic == logic)
                steps = np.diff(means[cliques.start[alike, None] + rungs], axis=1)
                falling[alike] |= (steps <= 0).all(axis=1) & ((steps < 0).sum(axis=1) > 1)
    return falling


def _unrelated(cliques: Cliques) -> Flags:
    """Per question, whether no relation of its clique mentions it."""
    by_logic = []
    for size, relations in cliques.logics:
        free = np.ones(size, dtype=bool)
        free[[question for relation in relations for question in relation.questions if question < size]] = False
        by_logic.append(free)
    offsets = np.cumsum([0, *map(len, by_logic)])
    clique = cliques.questions.clique
    position = np.arange(len(clique)) - cliques.start[clique]
    return np.asarray(np.concatenate(by_logic)[offsets[cliques.logic[clique]] + position])


def _reordered(cliques: Cliques) -> Iterator[str]:
    """A warning where the same bare relation on the same questions means two things, because rows differ in order."""
    first_of: dict[tuple[str, frozenset[str]], int] = {}
    clashes: dict[int, int] = {}
    names, ends = cliques.questions.name.tolist(), (cliques.start + cliques.size).tolist()
    for clique, (cell, start) in enumerate(zip(cliques.relation_cell, cliques.start.tolist(), strict=True)):
        kind = cell.rstrip("; ").lower()
        if kind in _ORDERED:
            first = first_of.setdefault((kind, frozenset(names[start : ends[clique]])), clique)
            counted = ends[clique] - start if kind == "ladder" else 1
            if names[ends[first] - counted : ends[first]] != names[ends[clique] - counted : ends[clique]]:
                clashes[clique] = first
    if clashes:
        later, first = next(iter(clashes.items()))
        one, other = (
            f"{one_line(clipped(cliques.relation_texts(clique)[0]))} in {quoted(cliques.name[clique])}"
            for clique in (first, later)
        )
        where = cliques.named(np.isin(np.arange(len(ends)), list(clashes)))
        yield (
            f"A bare relation takes its questions in the order of the rows, and that order changes in {where}. "
            f"It is read as {one}, but as {other}. Name the questions in the relation."
        )
