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
    forecasts, count = cliques.forecasts, len(cliques.name)
    clique = cliques.questions.clique[forecasts.question]
    routed = ~cliques.any_question(np.bincount(forecasts.question, minlength=len(cliques.questions.name)) != 1)
    # All who answer in a routed clique share one seat.
    seats = clique * len(forecasts.forecasters) + np.where(routed[clique], 0, forecasts.forecaster)
    _, first, seat_of, answers = np.unique(seats, return_index=True, return_inverse=True, return_counts=True)
    complete = answers == cliques.size[clique[first]]
    members = np.bincount(clique[first][complete], minlength=count)
    left_out = np.bincount(clique[first][~complete], minlength=count)

    used = np.flatnonzero(complete[seat_of])
    used = used[np.argsort(seats[used], kind="stable")]
    lengths = members * cliques.size
    offsets = lengths.cumsum() - lengths
    shapes = (cliques.logic * (members.max() + 1) + members) * 2 + routed
    order = np.argsort(shapes, kind="stable")
    batches = []
    for alike in np.split(order, np.flatnonzero(np.diff(shapes[order])) + 1):
        if members[alike[0]]:
            table = used[offsets[alike, None] + np.arange(lengths[alike[0]])]
            batches.append(Batch(alike, table.reshape(len(alike), members[alike[0]], -1), bool(routed[alike[0]])))
    return Membership(routed, members, left_out, batches)
