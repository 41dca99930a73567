"""What the audit of one quote shows, in sentences, charts and small tables."""

from collections.abc import Iterable

import numpy as np

from aggviz.analysis.repair_words import why_no_path
from aggviz.coherence.audit import Audit, audit_quote
from aggviz.coherence.scores import CERTAINTIES_READ, certainties
from aggviz.coherence.system import System, build_system
from aggviz.errors import InputError
from aggviz.geometry.arrays import Floats
from aggviz.quote import charts, words
from aggviz.quote.words import short_decimal
from aggviz.report.findings import Chart, Listing, Section
from aggviz.scene.scene import Scene
from aggviz.text import clipped, counted, some_of

_MOST_ROWS = 12
# Microseconds that repairing every agent's whole output may take.
_AFFORDABLE = 1_500_000


def quote_listing(scene: Scene, audit: Audit) -> Listing:
    """Every question: as quoted, after the local repair, and after the global one under each score."""
    owners = audit.system.owners
    columns: dict[str, Iterable[str]] = {"Question": scene.dimensions}
    notes = []
    if owners:
        labels = [f"{k}.\u00a0{agent.name}" if agent.name else f"agent {k}" for k, agent in enumerate(scene.agents, 1)]
        columns["Owner"] = [labels[owner] for owner in owners]
    columns["As given"] = map(short_decimal, audit.assembled)
    if audit.locally_repaired:
        columns["Local repair"] = map(short_decimal, audit.quote)
        notes.append("An owner’s local repair obeys only the relations among its own questions.")
    columns["Brier repair"] = map(short_decimal, audit.repaired)
    try:
        if not audit.coherent:
            columns["Log repair"] = map(short_decimal, audit.repairs("log", holding=True).points[0])
            notes.append("Use the repair for the score that you are judged by.")
            if certainties(audit.quote, "log", audit.held_flags).any():
                notes.append(f"{CERTAINTIES_READ}.")
    except InputError as error:
        notes.append(f"There is no log repair. {error.cause}")
    rows = list(map(list, zip(*columns.values(), strict=True)))
    return Listing(
        f"The answers and their repairs: {counted(len(rows), 'question')}", list(columns), rows, " ".join(notes)
    )


def blame_listing(scene: Scene, audit: Audit) -> Listing:
    names, blame = words.relation_names(scene), audit.blame
    rows = [[names[index], short_decimal(distance)] for index, distance in blame.broken.items()]
    rows += [[some_of([names[index] for index in group], 6), "0: they fail only together"] for group in blame.together]
    if audit.system.curved and blame.broken and not blame.together and len(names) > 1:
        rows.append(["All of them together", short_decimal(audit.residual)])
    if blame.outside:
        excess = float(np.linalg.norm(audit.quote - audit.quote.clip(0, 1)))
        rows.insert(0, ["A probability is at most 1", short_decimal(excess)])
    title = f"To blame for the residual of {short_decimal(audit.residual)}"
    if audit.locally_repaired:
        title += " that is left after the local repair"
    return _short_listing(title, ["Relation", "Residual by itself"], rows)


def path_section(scene: Scene, audit: Audit, *, with_alternation: bool) -> Section:
    if audit.path is None:
        return Section("Path", [why_no_path(audit)])
    sentences = words.path_sentences(scene, audit, audit.path)
    if not audit.path.steps:
        return Section("Path", sentences)
    caption = "A line per question; rings mark the exact repair. Point at a step to see what made it."
    if audit.system.size > charts.MOST_LINES:
        caption += f" Shown: the {charts.MOST_LINES} that move most."
    shown = [Chart("Boyle–Dykstra, step by step", charts.lines_chart(scene, audit, audit.path), caption)]
    plain = audit.alternation if with_alternation else None
    if plain:
        sentences.append(words.alternation_sentence(audit, plain))
        missed = "A line that misses its ring ends away from the nearest point."
        shown.append(Chart("Plain alternation, step by step", charts.lines_chart(scene, audit, plain), missed))
    shown.append(
        Chart("Convergence", charts.convergence_chart(audit, audit.path, plain), "Within 10⁻⁷ counts as arrived.")
    )
    return Section("Path", sentences, shown)


def dichotomy_section(scene: Scene, system: System) -> Section:
    title = "Is local enough?"
    if system.owners is None:
        return Section(title, ["This question arises when each answer comes from one owner. This scene has no owners."])
    if system.curved:
        return Section(
            title, ["The test of whether local coherence is enough does not apply to conditional questions."]
        )
    names = words.relation_names(scene)
    kinds = [
        [name, "spans owners" if owner is None else f"local to {scene.agent_names[owner]}"]
        for name, owner in zip(names, map(system.owner_of, system.relations), strict=True)
    ]
    listings = [_short_listing("Who can see each relation", ["Relation", "Reach"], kinds)] if kinds else []
    if system.counterexample is None:
        sentence = (
            "Local coherence is enough here. Whatever the agents answer, if each obeys the relations among its own "
            "questions, the assembled answers fit together."
        )
        return Section(title, [sentence], listings=listings)
    example = system.counterexample
    on_questions = [pair for pair in zip(names, system.relations, strict=True) if max(pair[1].questions) < system.size]
    broken = [name for name, rule in on_questions if not rule.holds(example[None])[0]]
    broken = broken or ["what the unasked events imply"]
    sure = [f"“{clipped(name)}”" for name, answer in zip(scene.dimensions, example, strict=True) if answer]
    if 0 < len(sure) < system.size:
        answers = f"1 to {some_of(sure)}, and 0 to the rest"
    else:
        answers = f"{example[0]:g} to every question"
    sentences = [
        "Local coherence is not enough here: every agent can be coherent by itself while the whole is not.",
        f"A counterexample: let the owners answer {answers}. "
        f"No owner breaks a relation of its own, yet together they break {some_of(broken)}.",
    ]
    return Section(title, sentences, listings=listings)


def averaging_section(scene: Scene, system: System, outputs: Floats) -> Section:
    """Owner-selection against averaging, for the agents' `outputs` (a row each)."""
    title = "Owners or average?"
    if np.ptp(outputs, axis=0).max() == 0:
        who = "There is one agent" if len(outputs) == 1 else "Every agent gives the same answers"
        return Section(title, [f"{who}, so there is nothing to choose between owners and an average."])
    questions = np.arange(system.size)
    owners = system.owners or tuple((questions % len(outputs)).tolist())
    versions = {"As they answer": outputs}
    try:
        routed, pooled = (build_system(system.size, system.relations, who) for who in (owners, None))
        # No quote below is larger, so if any would be refused for its size, this one is.
        audit_quote(pooled, outputs.max(axis=0))
    except InputError as error:
        return Section(title, [f"The two cannot be compared here. {error.cause}"])
    if system.polytope.effort() * len(outputs) <= _AFFORDABLE:
        versions["If each agent is first made coherent"] = system.polytope.repair(outputs)
    selected = [audit_quote(routed, answers[owners, questions]) for answers in versions.values()]
    averaged = [audit_quote(pooled, answers.mean(axis=0)) for answers in versions.values()]
    by_owner = "Each answer from its owner"
    if system.owners is None:
        by_owner += " (owners in turn)"
    after_local_repair = ", after the local repair" if selected[0].locally_repaired else ""
    rows = [
        [by_owner + after_local_repair, *(short_decimal(audit.residual) for audit in selected)],
        ["The average of all agents", *(short_decimal(audit.residual) for audit in averaged)],
    ]
    sentences = [
        f"Taking each answer from its owner leaves a residual of {rows[0][1]}{after_local_repair}; "
        f"averaging leaves {rows[1][1]}.",
        "An average of coherent agents is always coherent, while answers picked from coherent agents need not be. "
        "But an average needs every agent to answer every question, and it dilutes the specialists.",
    ]
    if system.curved:
        sentences[1] = "With a conditional question, even an average of coherent agents need not be coherent."
    return Section(title, sentences, listings=[Listing("Residual by rule", ["Rule", *versions], rows)])


def _short_listing(title: str, columns: list[str], rows: list[list[str]]) -> Listing:
    """The first rows, with a count of the rest."""
    more = f"And {len(rows) - _MOST_ROWS:,} more." if len(rows) > _MOST_ROWS else ""
    return Listing(title, columns, rows[:_MOST_ROWS], more)
