"""The intersection and the union of the agents' lists, run by run, each compared with the prompts."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from aggviz.errors import InputError
from aggviz.measured.lists.counting import ENOUGH_RUNS, count_lists
from aggviz.measured.lists.entries import read_entries
from aggviz.measured.lists.roles import list_roles
from aggviz.measured.measurements import Measurements, compare_outputs
from aggviz.tables.schema import Table
from aggviz.text import counted, plural, quoted, some_of

INTERSECTION, UNION, GIVEN = "intersection", "union", "given"


@dataclass(frozen=True, eq=False)
class ListComparison:
    """`aggregates` holds those that have items, by rule, with the one that is most clearly new first.

    Both frames have a `label`, a `role` and a `Tally`'s counts. `aggregate_counts` is indexed by rule.
    `runs` is the number of runs in which the agents' lists were combined.
    """

    aggregates: dict[str, Measurements]
    aggregate_counts: pd.DataFrame
    rival_counts: pd.DataFrame
    runs: int
    warnings: tuple[str, ...]


def compare_lists(table: Table) -> ListComparison:
    """For a table that was read with `LISTS`. A list with no item has no shares, so it is compared with nothing."""
    roles, role_warnings = list_roles(table.frame)
    entries = read_entries(table)
    agents = [name for name, role in roles.items() if role == "agent"]
    runs, run_warnings = _complete_runs(entries.held, agents)
    combined = _combined(entries.frame, agents, runs)
    labels = {INTERSECTION: INTERSECTION, UNION: UNION}
    for name in (name for name, role in roles.items() if role == "aggregate"):
        combined = pd.concat([combined, entries.frame[entries.frame["list"] == name].assign(list=GIVEN)])
        labels[GIVEN] = f"{name} (as given)" if name.casefold() in labels else name
    rivals = {name: role for name, role in roles.items() if role != "aggregate"}

    teams, singles = (count_lists(frame, entries.item_topics) for frame in (combined, entries.frame))
    counts = teams.counts.reindex(list(labels), fill_value=0).assign(label=list(labels.values()), role="aggregate")
    rival_counts = singles.counts.reindex(list(rivals), fill_value=0).assign(label=list(rivals), role=pd.Series(rivals))
    measured = rival_counts.index[rival_counts["n"] > 0]
    aggregates = {
        rule: compare_outputs(
            pd.concat([counts.loc[[rule]], rival_counts.loc[measured]]),
            pd.concat([teams.shares.loc[[rule]], singles.shares.loc[measured]]).set_axis(entries.topics, axis=1),
            np.vstack([teams.independent_items.loc[[rule]], singles.independent_items.loc[measured]]),
        )
        for rule in counts.index[counts["n"] > 0]
    }

    warnings = [*table.warnings, *role_warnings, *entries.warnings, *run_warnings]
    if empty := [quoted(name) for name in sorted(set(roles).difference(entries.frame["list"].unique()))]:
        warnings.append(f"Not measured, for lack of items: {some_of(empty)}.")
    if unsteady := [quoted(name) for name in singles.unsteady]:
        warnings.append(
            f"The runs of {some_of(unsteady)} differ by more than chance, and are too few to tell by how much. "
            f"The intervals may be too narrow: log {ENOUGH_RUNS} runs or more."
        )
    if "prompt" not in roles.values():
        warnings.append("No list has the role prompt, so there is no gap to measure.")
    ranked = dict(sorted(aggregates.items(), key=lambda entry: _standing(entry[1]), reverse=True))
    return ListComparison(ranked, counts, rival_counts, len(runs), tuple(warnings))


def _complete_runs(held: pd.DataFrame, agents: list[str]) -> tuple[pd.Index, list[str]]:
    """The runs that hold every agent's list. Elsewhere a list may have been lost, which is not to say it was empty."""
    of_agents = held[held["list"].isin(agents)]
    present = of_agents.groupby("run").size()
    complete, partial = present.index[present == len(agents)], present.index[present < len(agents)]
    if partial.empty:
        return complete, []
    absent = sorted(set(agents).difference(of_agents["list"][of_agents["run"] == partial[0]]))
    instance = f"Run {quoted(partial[0])} lacks {some_of(list(map(quoted, absent)))}."
    if complete.empty:
        raise InputError(f"No run holds a list from every agent. {instance} Give lists that go together the same run.")
    return complete, [
        f"The intersection and the union leave out {len(partial):,} of {counted(len(present), 'run')}, for lack of an "
        f"agent's list: {plural('run', len(partial))} {some_of(list(map(quoted, partial)))}. {instance} "
        "If a list came back empty, give it one row with no item."
    ]


def _combined(entries: pd.DataFrame, agents: list[str], runs: pd.Index) -> pd.DataFrame:
    """The entries of the intersection and of the union."""
    of_agents = entries[entries["list"].isin(agents) & entries["run"].isin(runs)]
    if of_agents.empty:
        raise InputError("The agents' lists hold no items, so there is nothing to combine.")
    union = of_agents.groupby(["run", "item"]).size().rename("agents").reset_index()
    intersection = union[union["agents"] == len(agents)]
    return pd.concat([intersection.assign(list=INTERSECTION), union.assign(list=UNION)]).drop(columns="agents")


def _standing(data: Measurements) -> tuple[bool, float, float]:
    least_gap = 0.0 if data.closest is None else data.gap(data.closest)[0]
    return data.is_new, least_gap, data.counts[data.aggregate]
