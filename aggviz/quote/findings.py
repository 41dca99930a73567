"""What the audit of one quote shows, in sentences, charts and small tables."""

import numpy as np

from aggviz.coherence.audit import Audit, System, build_system
from aggviz.coherence.joint_worlds import explaining_worlds, highest_worlds, world_count
from aggviz.coherence.scoring import brier
from aggviz.errors import InputError
from aggviz.geometry.arrays import Floats
from aggviz.quote import charts, words
from aggviz.quote.words import short_decimal, signed_decimal
from aggviz.report.findings import Chart, Listing, Section
from aggviz.scene.scene import Scene
from aggviz.text import clipped, counted, number, some_of, without_shared_start

_MOST_WORLDS = 12
# Microseconds that repairing every agent's whole output may take.
_AFFORDABLE = 1_500_000


def quote_listing(scene: Scene, audit: Audit) -> Listing:
    """Every question: as quoted, after the local repair, and after the global one."""
    owners = audit.system.owners
    questions = counted(len(scene.dimensions), "question")
    assembled, local, repaired = (
        map(short_decimal, values) for values in (audit.assembled, audit.quote, audit.repaired)
    )
    if not owners:
        rows = [list(row) for row in zip(scene.dimensions, assembled, repaired, strict=True)]
        return Listing(f"The quote and its repair: {questions}", ["Question", "Quote", "Repair"], rows)
    labels = [f"{k}.\u00a0{agent.name}" if agent.name else f"agent {k}" for k, agent in enumerate(scene.agents, 1)]
    owned_by = [labels[owner] for owner in owners]
    return Listing(
        f"The quote and its repairs: {questions}",
        ["Question", "Owner", "As given", "Local repair", "Global repair"],
        [list(row) for row in zip(scene.dimensions, owned_by, assembled, local, repaired, strict=True)],
        "An owner’s local repair obeys only the relations among its own questions.",
    )


def blame_listing(scene: Scene, audit: Audit) -> Listing:
    names, blame = words.relation_names(scene), audit.blame
    rows = [[names[index], short_decimal(distance)] for index, distance in blame.broken.items()]
    rows += [[some_of([names[index] for index in group], 6), "0: they fail only together"] for group in blame.together]
    if blame.outside:
        excess = float(np.linalg.norm(audit.quote - audit.quote.clip(0, 1)))
        rows.insert(0, ["A probability is at most 1", short_decimal(excess)])
    title = f"To blame for the residual of {short_decimal(audit.residual)}"
    if audit.locally_repaired:
        title += " that is left after the local repair"
    return _short_listing(title, ["Relation", "Residual by itself"], rows)


def path_section(scene: Scene, audit: Audit, *, with_alternation: bool) -> Section:
    sentences = words.path_sentences(scene, audit)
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
    shown.append(Chart("Convergence", charts.convergence_chart(audit, plain), "Within 10⁻⁷ counts as arrived."))
    return Section("Path", sentences, shown)


def dichotomy_section(scene: Scene, system: System) -> Section:
    title = "Is local enough?"
    if system.owners is None:
        return Section(title, ["This question arises when each answer comes from one owner. This scene has no owners."])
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
    broken = [name for name, rule in zip(names, system.relations, strict=True) if not rule.holds(example[None])[0]]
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


def betting_section(scene: Scene, audit: Audit) -> Section:
    title, polytope, size = "Betting slip", audit.system.polytope, audit.system.size
    if audit.coherent:
        worlds, chances = explaining_worlds(polytope, audit.repaired)
        caption = "Add up the worlds in which a question is true to get its probability. Other chances may do so too."
        if len(hidden := chances[_MOST_WORLDS:]):
            caption += f" Not shown: {counted(len(hidden), 'world')}, with a chance of {short_decimal(hidden.sum())}."
        chart = Chart(
            f"Chances of what happens that explain {words.quote_name(audit)}",
            charts.worlds_chart(_names(worlds[:_MOST_WORLDS], scene), chances[:_MOST_WORLDS], "Chance"),
            caption,
        )
        sentence = "No set of bets wins for sure, since these prices are real chances."
        if audit.locally_repaired:
            sentence = "The prices as given can be beaten. After the local repair, no set of bets wins for sure."
        return Section(title, [sentence], [chart])
    stakes, quote = audit.stakes, audit.quote
    slip = [
        [
            f"{'Sell' if stakes[index] > 0 else 'Buy'} {short_decimal(abs(stakes[index]))}",
            clipped(scene.dimensions[index]),
            short_decimal(quote[index]),
            signed_decimal(stakes[index] * quote[index]),
        ]
        for index in np.flatnonzero(stakes)
    ]
    worlds = highest_worlds(polytope, stakes, _MOST_WORLDS)
    profits = (quote - worlds) @ stakes
    sentences = [
        f"A ticket pays 1 if its question comes true, and {words.quote_name(audit)} gives its price. Trading at "
        f"most one ticket a question, a bettor wins at least {short_decimal(audit.exposure)} whatever happens: "
        "a Dutch book.",
        f"That sure profit, the exposure, can never pass √{size} × the residual, "
        f"which is {short_decimal(np.sqrt(size) * audit.residual)} here. After the repair it is 0.",
    ]
    chart = Chart(
        "Profit, by what happens",
        charts.worlds_chart(_names(worlds, scene), profits, "Profit", (audit.exposure, "sure")),
        _worlds_caption(audit.system, "profit"),
    )
    cash = f"Cash in hand before anything happens: {short_decimal(float(stakes @ quote))}."
    return Section(title, sentences, [chart], [Listing("The slip", ["Trade", "Ticket", "Price", "Cash"], slip, cash)])


def brier_section(scene: Scene, audit: Audit) -> Section:
    title, size = "Accuracy", audit.system.size
    if audit.coherent:
        return Section(title, [f"The global repair leaves {words.quote_name(audit)} as it is, so it gains nothing."])
    worlds = highest_worlds(audit.system.polytope, audit.quote - audit.repaired, _MOST_WORLDS)
    before, after = brier(audit.quote, worlds), brier(audit.repaired, worlds)
    least, names = audit.residual**2 / size, _names(worlds, scene)
    sentence = (
        f"Whatever happens, the repair is more accurate than {words.quote_name(audit)}. It lowers the Brier score, the "
        f"mean squared error, by at least {number(least)}: the squared residual ÷ {counted(size, 'question')}."
    )
    chart = Chart(
        "Brier gain, by what happens",
        charts.worlds_chart(names, before - after, "Fall in the Brier score", (least, "guaranteed")),
        _worlds_caption(audit.system, "gain"),
    )
    rows = [
        [name, short_decimal(quoted), short_decimal(repaired), number(quoted - repaired)]
        for name, quoted, repaired in zip(names, before, after, strict=True)
    ]
    scored = ["Local repair", "Global repair"] if audit.locally_repaired else ["Quote", "Repair"]
    listing = Listing("Brier scores", ["What happens", *scored, "Gain"], rows, "A lower score is better.")
    return Section(title, [sentence], [chart], [listing])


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
        pooled.audit(outputs.max(axis=0))
    except InputError as error:
        return Section(title, [f"The two cannot be compared here. {error.cause}"])
    if system.polytope.effort * len(outputs) <= _AFFORDABLE:
        versions["If each agent is first made coherent"] = system.polytope.repair(outputs)
    selected = [routed.audit(answers[owners, questions]) for answers in versions.values()]
    averaged = [pooled.audit(answers.mean(axis=0)) for answers in versions.values()]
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
    return Section(title, sentences, listings=[Listing("Residual by rule", ["Rule", *versions], rows)])


def _short_listing(title: str, columns: list[str], rows: list[list[str]]) -> Listing:
    """The first rows, with a count of the rest."""
    more = f"And {len(rows) - _MOST_WORLDS:,} more." if len(rows) > _MOST_WORLDS else ""
    return Listing(title, columns, rows[:_MOST_WORLDS], more)


def _names(worlds: Floats, scene: Scene) -> list[str]:
    questions = without_shared_start(scene.dimensions, 38)
    return [words.world_name(world, questions) for world in worlds]


def _worlds_caption(system: System, what: str) -> str:
    count = world_count(system.polytope, system.size)
    if count <= _MOST_WORLDS:
        return "A bar for each world: each way things can turn out that the relations allow."
    return f"The {_MOST_WORLDS} with the least {what}, of {number(count)} worlds that the relations allow."
