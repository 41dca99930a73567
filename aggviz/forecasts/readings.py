"""Signs that a table's relations do not say what their writer meant."""

from collections.abc import Iterator

import numpy as np

from aggviz.forecasts.cliques import Cliques
from aggviz.geometry.arrays import Flags
from aggviz.notation.chains import chain_warning
from aggviz.text import clipped, one_line, quoted

# Bare, each of these gives the last question a part of its own.
_ORDERED = frozenset({"implies", "conjunction", "disjunction"})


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


def _unrelated(cliques: Cliques) -> Flags:
    """Per question, whether no relation of its clique mentions it."""
    by_logic = []
    for size, relations in cliques.logics:
        free = np.ones(size, dtype=bool)
        free[[question for relation in relations for question in relation.questions]] = False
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
            if names[ends[first] - 1] != names[ends[clique] - 1]:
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
