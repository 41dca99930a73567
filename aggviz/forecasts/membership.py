"""Who takes part in each clique, and batches of cliques that can be audited as one array."""

from dataclasses import dataclass

import numpy as np

from aggviz.forecasts.cliques import Cliques
from aggviz.geometry.arrays import Flags, Indices


@dataclass(frozen=True, eq=False)
class Batch:
    """Cliques with the same logic and as many members. `forecasts` is indexed by clique, member and question.

    A routed clique has one member, made of whoever answered each question.
    """

    cliques: Indices
    forecasts: Indices
    routed: bool


@dataclass(frozen=True, eq=False)
class Membership:
    """Per clique: whether it is routed, its members (none if it cannot be audited), and forecasters left out."""

    routed: Flags
    members: Indices
    left_out: Indices
    batches: list[Batch]


def find_members(cliques: Cliques) -> Membership:
    """A clique is routed if each question has one forecast. Otherwise its members are those who answered them all."""
    forecasts, count = cliques.forecasts, len(cliques.name)
    clique = cliques.questions.clique[forecasts.question]
    forecasts_per_question = np.bincount(forecasts.question, minlength=len(cliques.questions.name))
    routed = ~cliques.any_question(forecasts_per_question != 1)
    # A key for each pair of clique and forecaster. All who answer in a routed clique count as one member.
    member_keys = clique * len(forecasts.forecasters) + np.where(routed[clique], 0, forecasts.forecaster)
    _, first, member_of, answers = np.unique(member_keys, return_index=True, return_inverse=True, return_counts=True)
    complete = answers == cliques.size[clique[first]]
    members = np.bincount(clique[first][complete], minlength=count)
    left_out = np.bincount(clique[first][~complete], minlength=count)

    used = np.flatnonzero(complete[member_of])
    used = used[np.argsort(member_keys[used], kind="stable")]
    lengths = members * cliques.size
    offsets = lengths.cumsum() - lengths
    # Logic, number of members and routing, packed in one integer so that one sort brings like cliques together.
    shapes = (cliques.logic * (members.max() + 1) + members) * 2 + routed
    order = np.argsort(shapes, kind="stable")
    batches = []
    for alike in np.split(order, np.flatnonzero(np.diff(shapes[order])) + 1):
        example = alike[0]
        if members[example]:
            table = used[offsets[alike, None] + np.arange(lengths[example])]
            batches.append(Batch(alike, table.reshape(len(alike), members[example], -1), bool(routed[example])))
    return Membership(routed, members, left_out, batches)
