"""Listing the worlds that obey a set of relations, within limits on their number and on the work."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from aggviz.coherence.relations import NO, YES, Relation
from aggviz.errors import InputError

MAX_CELLS = 1_048_576
MAX_WORK = 600_000_000
# A unit of work is one answer read or copied. Each array operation also has this fixed cost.
_OVERHEAD = 8_000
_BATCH_CELLS = 1 << 17

Worlds: TypeAlias = NDArray[np.bool_]

# These relations have about one world a question, which a search would be slow to find among a thousand.
_FEW_WORLDS: dict[str, Callable[[int], Worlds]] = {
    "partition": lambda size: np.eye(size, dtype=bool),
    "exclusive": lambda size: np.eye(size + 1, size, dtype=bool),
    "ladder": lambda size: ~np.tri(size + 1, size, -1, dtype=bool),
}
_WORTH_WRITING_DOWN = 24


class TooLarge(InputError):
    """The relations pass the limit on worlds, or on the work of listing them."""


class Contradiction(InputError):
    """No world obeys the relations. Those at the indices `clash` already rule out every one."""

    def __init__(self, cause: str, clash: tuple[int, ...]) -> None:
        super().__init__(cause, "relations")
        self.clash = clash


class Group(NamedTuple):
    """Questions that are linked through relations, and those relations by their index."""

    questions: tuple[int, ...]
    relations: dict[int, Relation]


class Allowance:
    """What is left of the limits while one system is built."""

    def __init__(self, work: int = MAX_WORK) -> None:
        self.work = work
        self.cells = MAX_CELLS

    def spend(self, work: int) -> None:
        self.work -= work
        if self.work < 0:
            raise TooLarge(
                f"Listing the worlds that these relations allow passes the limit on work, {MAX_WORK:,} steps. "
                "Use fewer relations, or split the questions into separate groups.",
                "relations",
            )

    def keep(self, cells: int) -> None:
        self.cells -= cells
        if self.cells < 0:
            raise TooLarge(
                f"These relations allow too many worlds: the limit on worlds × questions is {MAX_CELLS:,}. "
                "Link fewer questions, or add relations that rule more worlds out.",
                "relations",
            )


def connected_groups(relations: dict[int, Relation]) -> list[Group]:
    """Questions that no relation mentions are in no group. `unasked` only declares names, and links nothing."""
    relations = {index: relation for index, relation in relations.items() if relation.kind != "unasked"}
    linked: dict[int, frozenset[int]] = {}
    for relation in relations.values():
        if not linked.get(relation.questions[0], frozenset()).issuperset(relation.questions):
            merged = frozenset(relation.questions).union(*{linked.get(i, frozenset()) for i in relation.questions})
            linked.update(dict.fromkeys(merged, merged))
    members: dict[frozenset[int], dict[int, Relation]] = defaultdict(dict)
    for index, relation in relations.items():
        members[linked[relation.questions[0]]][index] = relation
    return [Group(tuple(sorted(questions)), among) for questions, among in members.items()]


def list_worlds(group: Group, allowance: Allowance) -> Worlds:
    """Every way to answer a group's questions that obeys its relations.

    Args:
        group: The questions and their relations.
        allowance: What is left of the limits. It is spent.

    Returns:
        A row per world, and a column per question of the group.

    Raises:
        Contradiction: If there is none.
        TooLarge: If the allowance runs out.
    """
    first, *others = dict.fromkeys(group.relations.values())
    if not others and first.kind in _FEW_WORLDS and len(first.questions) > _WORTH_WRITING_DOWN:
        worlds = _FEW_WORLDS[first.kind](len(first.questions))
        allowance.keep(worlds.size)
        places = {question: place for place, question in enumerate(first.questions)}
        return worlds.take([places[question] for question in group.questions], axis=1)
    batches = []
    for batch in search_worlds(group.questions, group.relations.values(), allowance):
        allowance.keep(len(batch) * len(group.questions))
        batches.append(batch[:, group.questions])
    if not batches:
        raise contradiction(group.relations)
    return np.concatenate(batches)


def search_worlds(questions: tuple[int, ...], relations: Iterable[Relation], allowance: Allowance) -> Iterator[Worlds]:
    """Batches of worlds, whose columns are indexed as the relations index them.

    Questions are decided one at a time, for a whole batch at once, and a branch ends as soon as it breaks a relation.
    """
    touching: dict[int, list[Relation]] = {question: [] for question in questions}
    for relation in dict.fromkeys(relations):
        for question in relation.questions:
            touching[question].append(relation)
    order = _tightest_first(touching, allowance)
    height = max(questions) + 1
    pending = [(0, np.zeros((height, 1), dtype=np.int8))]
    while pending:
        depth, answers = pending.pop()
        width = answers.shape[1]
        if depth == len(order):
            yield answers.T == YES
        elif width * len(questions) > _BATCH_CELLS:
            pending += [(depth, answers[:, width // 2 :]), (depth, answers[:, : width // 2])]
        else:
            question = order[depth]
            answers = np.concatenate([answers, answers], axis=1)
            answers[question, :width], answers[question, width:] = NO, YES
            allowed = np.ones(2 * width, dtype=bool)
            allowance.spend(_OVERHEAD + answers.size)
            for relation in touching[question]:
                connectives, mentions = relation.extent
                allowance.spend((connectives + 1) * _OVERHEAD + mentions * (100 + width))
                allowed &= relation.truth(answers) != NO
            if allowed.any():
                pending.append((depth + 1, answers if allowed.all() else answers.compress(allowed, axis=1)))


def _tightest_first(touching: dict[int, list[Relation]], allowance: Allowance) -> list[int]:
    """An order that meets tight and nearly decided relations early, so that dead branches stay short."""
    urgency = {
        question: sum(relation.tightness / len(relation.questions) for relation in relations)
        for question, relations in touching.items()
    }
    order = []
    while urgency:
        question = max(urgency, key=urgency.__getitem__)
        del urgency[question]
        order.append(question)
        for relation in touching[question]:
            allowance.spend(_OVERHEAD // 4 + 150 * len(relation.questions))
            waiting = [other for other in relation.questions if other in urgency]
            for other in waiting:
                urgency[other] += relation.tightness / len(waiting) ** 2 + relation.tightness / len(relation.questions)
    return order


def contradiction(relations: dict[int, Relation]) -> Contradiction:
    """Drop runs of relations, ever shorter, for as long as the rest still clash."""
    allowance = Allowance()
    clash, run = list(relations), len(relations)
    cure = "Change or remove one of them."
    try:
        while run > 1:
            run = (run + 1) // 2
            for dropped in [set(clash[start : start + run]) for start in range(0, len(clash), run)]:
                rest = [index for index in clash if index not in dropped]
                if not _satisfiable({index: relations[index] for index in rest}, allowance):
                    clash = rest
    except TooLarge:
        cure = "Narrowing them down further passes the limit on work."
    *most, last = (str(index + 1) for index in clash)
    if len(most) > 20:
        cause = f"{len(clash)} relations, from {most[0]} to {last}, contradict each other. {cure}"
    elif most:
        cause = f"Relations {', '.join(most)} and {last} contradict each other: no outcome obeys them all. {cure}"
    else:
        cause = f"Relation {last} can never hold. Change or remove it."
    return Contradiction(cause, tuple(clash))


def _satisfiable(relations: dict[int, Relation], allowance: Allowance) -> bool:
    return all(
        next(search_worlds(group.questions, group.relations.values(), allowance), None) is not None
        for group in connected_groups(relations)
    )
