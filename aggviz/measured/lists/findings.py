"""The findings of raw lists: for the page, the report and the command."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import pandas as pd

from aggviz.measured.findings import TITLE, meaning, pictures
from aggviz.measured.lists.aggregates import GIVEN, INTERSECTION, UNION, ListComparison
from aggviz.measured.measurements import Measurements
from aggviz.measured.words import gap_text, headline
from aggviz.report.findings import Findings, Listing, Section
from aggviz.text import counted, number, quoted

_NAMES = {INTERSECTION: "intersection", UNION: "union", GIVEN: "given aggregate"}
_MEANINGS = {
    INTERSECTION: "the items that every agent listed",
    UNION: "the items that any agent listed",
    GIVEN: "the team's own list",
}
_MOST_LISTED = 20


def lists_verdict(lists: ListComparison) -> str:
    """A sentence for each aggregate."""
    subjects = {rule: _with_size(lists, rule) for rule in lists.aggregates}
    if lists.aggregates[UNION].closest is None:
        sentences = [headline(lists.aggregates[UNION], " or the ".join(subjects.values()))]
    else:
        sentences = [_in_short(data, subjects[rule]) for rule, data in lists.aggregates.items()]
    if INTERSECTION not in lists.aggregates:
        within = " in the same run" if lists.runs > 1 else ""
        sentences.append(f"The intersection is empty, so it is not measured: no item is in every agent's list{within}.")
    return " ".join(sentences)


def lists_findings(lists: ListComparison, source: str, axes: Mapping[str, Sequence[int]]) -> Findings:
    """The sections are each aggregate's pictures over its `axes`, the counts, and then what each gap means."""
    aggregates = lists.aggregates.items()
    sections = (
        *(pictures(data, axes[rule], aggregate_title(rule)) for rule, data in aggregates),
        _counts(lists),
        *(_meaning(data, _NAMES[rule]) for rule, data in aggregates),
    )
    return Findings(TITLE, source, lists_verdict(lists), lists.warnings, sections)


def aggregate_title(rule: str) -> str:
    return f"The {_NAMES[rule]}: {_MEANINGS[rule]}"


def _with_size(lists: ListComparison, rule: str) -> str:
    items, different = (int(lists.aggregate_counts[name][rule]) for name in ("n", "different_items"))
    recurring = f", {different:,} different" if different < items else ""
    return f"{_NAMES[rule]} ({counted(items, 'item')}{recurring})"


def _in_short(data: Measurements, subject: str) -> str:
    closest = int(data.prompts[0])
    if data.is_new:
        return (
            f"The {subject} reached something that no prompt in this table did: "
            f"its gap to the closest, {quoted(data.labels[closest])}, is {gap_text(data.gap(closest))}."
        )
    agent = data.closer_agent
    role, row = ("agent", agent) if agent is not None and data.least[closest] > 0 else ("prompt", closest)
    return f"The {subject} is not shown to be new: it cannot be told from the {role} {quoted(data.labels[row])}."


def _meaning(data: Measurements, name: str) -> Section:
    section = meaning(data, f"What the {name}'s gap means")
    return replace(section, sentences=[headline(data, name, "topic"), *section.sentences])


def _counts(lists: ListComparison) -> Section:
    counts = pd.concat([lists.aggregate_counts, lists.rival_counts.sort_values("role", kind="stable")])
    shown = counts.head(_MOST_LISTED).to_dict("records")
    rows = [
        (
            row["label"],
            row["role"],
            *(f"{row[name]:,}" for name in ("runs", "n", "different_items")),
            number(row["effective_n"]),
        )
        for row in shown
    ]
    note = f"{len(counts) - len(rows):,} more are not listed." if len(counts) > len(rows) else ""
    header = ("List", "Role", "Runs with items", "Items", "Different", "Independent")
    sentences = [
        "Items are the same if their text is, whatever its case and spacing. Two titles for one thing count as two.",
        "Intervals rest on how many independent items a list is worth. That is fewer than it holds if the same items "
        "come up in run after run. A topic on which its runs disagree gets a wider interval still.",
    ]
    return Section("What was counted", sentences, listings=(Listing("The lists", header, rows, note),))
