"""Gathering the rows of a table into cliques, their questions, and one forecast per question and forecaster."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from aggviz.coherence.relations import Relation
from aggviz.coherence.system import System, build_system
from aggviz.errors import InputError
from aggviz.forecasts.one_forecast import MOST_QUESTIONS
from aggviz.forecasts.relation_cells import RelationReader, relation_texts
from aggviz.geometry.arrays import Flags, Floats, Indices
from aggviz.tables.faults import MOST_SHOWN, Faults
from aggviz.tables.progress import Progress
from aggviz.text import counted, quoted, some_of

MOST_NAMED = 3

Labels: TypeAlias = NDArray[np.object_]


@dataclass(frozen=True, eq=False)
class Questions:
    """Every question, clique by clique, in order of first appearance. `outcome` is NaN if unknown or `disputed`."""

    clique: Indices
    name: Labels
    outcome: Floats
    disputed: Flags


@dataclass(frozen=True, eq=False)
class Forecasts:
    """Each forecaster's mean answer to each question, in order of question. `forecaster` indexes `forecasters`.

    `leeway` is how far rounding may have moved the mean.
    """

    question: Indices
    forecaster: Indices
    forecasters: Labels
    mean: Floats
    samples: Indices
    leeway: Floats


@dataclass(frozen=True, eq=False)
class Cliques:
    """Clique c first appears on `row[c]`, holds the questions from `start[c]`, and obeys `logics[logic[c]]`.

    `chained` marks those whose relation cell holds a chain such as `a -> b -> c`.
    """

    name: Labels
    row: Indices
    start: Indices
    size: Indices
    relation_cell: Labels
    chained: Flags
    logic: Indices
    logics: list[tuple[int, tuple[Relation, ...]]]
    questions: Questions
    forecasts: Forecasts

    def span(self, clique: int) -> slice:
        return slice(self.start[clique], self.start[clique] + self.size[clique])

    def relation_texts(self, clique: int) -> list[str]:
        return relation_texts(self.relation_cell[clique], self.questions.name[self.span(clique)].tolist())

    def system(self, clique: int) -> System:
        return build_system(*self.logics[self.logic[clique]], None)

    def any_question(self, flags: Flags) -> Flags:
        """Per clique, whether any of its questions is flagged."""
        return np.asarray(np.logical_or.reduceat(flags, self.start))

    def named(self, flags: Flags) -> str:
        """`2 cliques (“a”, row 2; “b”, row 9)`, for those that are flagged."""
        found = np.flatnonzero(flags)
        places = [f"{quoted(self.name[clique])}, row {self.row[clique]}" for clique in found[:MOST_NAMED]]
        if len(found) > MOST_NAMED:
            places.append(f"and {len(found) - MOST_NAMED:,} more")
        return f"{counted(len(found), 'clique')} ({'; '.join(places)})"

    def questions_named(self, flags: Flags) -> str:
        """The flagged questions of the first clique that has any, as `“a” and “b” in “c”`."""
        clique = self.questions.clique[flags.argmax()]
        span = self.span(clique)
        return f"{some_of(list(map(quoted, self.questions.name[span][flags[span]])))} in {quoted(self.name[clique])}"


class CliqueFaults:
    """The faults of several cliques, for one message. It stops the search once there are more than it can show."""

    def __init__(self, names: Labels) -> None:
        self._names, self._faults, self._count = names, Faults(), 0

    def add(self, clique: int, row: int, cause: str) -> None:
        self._faults.add(row, cause, f"clique {quoted(self._names[clique])}")
        self._count += 1
        if self._count > MOST_SHOWN:
            self._faults.raise_any(complete=False)

    def raise_any(self) -> None:
        self._faults.raise_any()


def gather(frame: pd.DataFrame, progress: Progress) -> Cliques:
    """The table's cliques. One InputError names those that are too large, or whose relation is missing or unclear."""
    clique, names = _coded(frame["clique"])
    question, questions = _questions(frame, clique)
    size = np.bincount(questions.clique)
    start = size.cumsum() - size
    rows = frame.index.to_numpy()[np.unique(clique, return_index=True)[1]]
    faults = CliqueFaults(names)
    for at in np.flatnonzero(size > MOST_QUESTIONS).tolist():
        faults.add(at, rows[at], f"It has {size[at]:,} questions, and the limit is {MOST_QUESTIONS:,}. Split it up.")

    cell, cells = _coded(frame["relation"])
    # A relation may stand on just one of its clique's rows. Where it stands on several, they must agree.
    stated = np.flatnonzero((cells != "")[cell])
    for at in np.flatnonzero(np.bincount(clique[stated], minlength=len(names)) == 0).tolist():
        faults.add(at, rows[at], "It has no relation. Fill one in on any of its rows, such as: partition.")
    stated = stated[size[clique[stated]] <= MOST_QUESTIONS]
    stated = stated[~pd.Index(clique[stated] * len(cells) + cell[stated]).duplicated()]
    logic, texts = np.full(len(names), -1), np.full(len(names), "", dtype=object)
    chained = np.zeros(len(names), dtype=bool)
    reader = RelationReader()
    labels, bounds = questions.name.tolist(), [*start.tolist(), len(questions.name)]
    statements = zip(clique[stated].tolist(), cells[cell[stated]], frame.index[stated], strict=True)
    for done, (at, text, row) in enumerate(statements):
        if done % 20_000 == 0:
            progress(done / len(stated), "Reading the relations")
        try:
            found = reader.read(text, labels[bounds[at] : bounds[at + 1]])
            if logic[at] not in (-1, found.logic):
                raise InputError(
                    f"The relation is {quoted(text)} here, but {quoted(texts[at])} above. "
                    "Write all of a clique's relations in one cell, separated by semicolons."
                )
        except InputError as error:
            faults.add(at, row, error.cause)
        else:
            logic[at], texts[at], chained[at] = found.logic, text, found.chained
    faults.raise_any()
    forecasts = _forecasts(frame, question)
    return Cliques(names, rows, start, size, texts, chained, logic, list(reader.distinct), questions, forecasts)


def _coded(column: pd.Series) -> tuple[Indices, Labels]:
    return np.asarray(column.cat.codes, dtype=np.intp), column.cat.categories.to_numpy(dtype=object)


def _questions(frame: pd.DataFrame, clique: Indices) -> tuple[Indices, Questions]:
    """Each row's question, and the questions."""
    label, labels = _coded(frame["question"])
    # A pair of codes is packed in one integer, which is much faster to group by.
    appearance, keys = pd.factorize(clique * len(labels) + label)
    order = np.argsort(keys // len(labels), kind="stable")
    question, keys = np.argsort(order)[appearance], keys[order]
    recorded = frame["outcome"].to_numpy() if "outcome" in frame else np.full(len(frame), np.nan)
    no, yes = (np.bincount(question, recorded == value) > 0 for value in (0, 1))
    return question, Questions(
        clique=keys // len(labels),
        name=labels[keys % len(labels)],
        outcome=np.where(no != yes, yes, np.nan),
        disputed=no & yes,
    )


def _forecasts(frame: pd.DataFrame, question: Indices) -> Forecasts:
    forecaster, forecasters = _coded(frame["forecaster"])
    probability = frame["probability"].to_numpy()
    answered = ~np.isnan(probability)
    keys, forecast, samples = np.unique(
        (question * len(forecasters) + forecaster)[answered], return_inverse=True, return_counts=True
    )
    mean = np.bincount(forecast, probability[answered]) / samples
    leeway = np.bincount(forecast, frame["leeway"].to_numpy()[answered]) / samples
    return Forecasts(keys // len(forecasters), keys % len(forecasters), forecasters, mean, samples, leeway)
