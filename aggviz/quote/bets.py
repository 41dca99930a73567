"""World by world: what the bets against a quote win, and what its repairs gain."""

import numpy as np

from aggviz.coherence.audit import Audit
from aggviz.coherence.joint_worlds import explaining_worlds, lowest_worlds, totals, world_count
from aggviz.coherence.scores import SCORE_NAMES, Score, as_scored, gains
from aggviz.coherence.system import System
from aggviz.errors import InputError
from aggviz.geometry.arrays import Floats
from aggviz.quote import charts, words
from aggviz.quote.words import short_decimal, signed_decimal
from aggviz.report.findings import Chart, Listing, Section
from aggviz.scene.scene import Scene
from aggviz.text import clipped, counted, number, some_of, without_shared_start

MOST_WORLDS = 12
_SLIP = "Betting slip"


def betting_section(scene: Scene, audit: Audit) -> Section:
    if audit.coherent:
        return _no_bets(scene, audit)
    system, stakes, quote = audit.system, audit.stakes, audit.quote
    profits = stakes * (quote - 1), stakes * quote
    worlds = lowest_worlds(system.polytope, *profits, MOST_WORLDS)
    start = f"A ticket pays 1 if its question comes true, and {words.quote_name(audit)} gives its price."
    if system.curved:
        start += " A ticket on a conditional question is refunded if its condition fails."
    if audit.repairs("brier").only_conditional[0]:
        sentences = [f"{start} These trades never lose, and win if the condition holds. No trades win for sure."]
    else:
        sentences = [
            f"{start} Trading at most one ticket a question, a bettor wins at least {short_decimal(audit.exposure)} "
            "whatever happens: a Dutch book.",
            f"That sure profit, the exposure, can never pass √{system.size} × the residual, "
            f"which is {short_decimal(np.sqrt(system.size) * audit.residual)} here. After the repair it is 0.",
        ]
    chart = Chart(
        "Profit, by what happens",
        charts.worlds_chart(_names(worlds, scene), totals(worlds, *profits), "Profit", (audit.exposure, "sure")),
        _worlds_caption(system, "profit"),
    )
    return Section(_SLIP, sentences, [chart], [_slip(scene, audit)])


def _no_bets(scene: Scene, audit: Audit) -> Section:
    worlds, chances = explaining_worlds(audit.system.polytope, audit.repaired)
    caption = "Add up the worlds in which a question is true to get its probability."
    if audit.system.curved:
        caption += " For a conditional one, divide by those in which it is not void."
    caption += " Other chances may do so too."
    if len(hidden := chances[MOST_WORLDS:]):
        caption += f" Not shown: {counted(len(hidden), 'world')}, with a chance of {short_decimal(hidden.sum())}."
    chart = Chart(
        f"Chances of what happens that explain {words.quote_name(audit)}",
        charts.worlds_chart(_names(worlds[:MOST_WORLDS], scene), chances[:MOST_WORLDS], "Chance"),
        caption,
    )
    sentence = "No set of bets wins for sure, since these prices are real chances."
    if audit.locally_repaired:
        sentence = "The prices as given can be beaten. After the local repair, no set of bets wins for sure."
    return Section(_SLIP, [sentence], [chart])


def _slip(scene: Scene, audit: Audit) -> Listing:
    stakes, quote, conditions = audit.stakes, audit.quote, words.conditions(scene, audit.system)
    columns = ["Trade", "Ticket", "Price", "Cash", *(["Refunded unless"] if conditions else [])]
    rows = [
        [
            f"{'Sell' if stakes[index] > 0 else 'Buy'} {short_decimal(abs(stakes[index]))}",
            clipped(scene.dimensions[index]),
            short_decimal(quote[index]),
            signed_decimal(stakes[index] * quote[index]),
            conditions.get(index, "–"),
        ][: len(columns)]
        for index in np.flatnonzero(stakes).tolist()
    ]
    return Listing(
        "The slip", columns, rows, f"Cash in hand before anything happens: {short_decimal(float(stakes @ quote))}."
    )


def accuracy_section(scene: Scene, audit: Audit) -> Section:
    """The gains of both repairs, each under its own score, in the worlds where the Brier repair gains least."""
    title, system, name = "Accuracy", audit.system, words.quote_name(audit)
    if audit.coherent:
        return Section(title, [f"The global repair leaves {name} as it is, so it gains nothing."])
    by_score: dict[Score, tuple[Floats, Floats]] = {"brier": _gains(audit, "brier")}
    try:
        by_score["log"] = _gains(audit, "log")
        sure_log = f" The log repair lowers the log loss by at least {short_decimal(audit.repairs('log').gain[0])}."
    except InputError:
        sure_log = ""
    worlds = lowest_worlds(system.polytope, *by_score["brier"], MOST_WORLDS)
    names, sure = _names(worlds, scene), float(audit.repairs("brier").gain[0])
    in_worlds = {score: totals(worlds, *each) for score, each in by_score.items()}
    sentences = [
        f"Whatever happens, the repair is more accurate than {name}. It lowers the summed squared error by at least "
        f"{short_decimal(sure)}, and so the Brier score, which is the mean, by {number(sure / system.size)}.{sure_log}"
    ]
    if audit.held:
        fixed = some_of([f"“{clipped(scene.dimensions[index])}”" for index in sorted(audit.held)])
        sentences = [f"With {fixed} fixed, no gain is sure: a repair may score worse where a fixed answer was wrong."]
    elif not sure:
        sentences = [f"The repair is never less accurate than {name}, and more accurate if the condition holds."]
    floor = None if audit.held else (sure, "sure")
    figure = charts.worlds_chart(names, in_worlds["brier"], "Fall in the summed squared error", floor)
    rows = [[world, *map(short_decimal, row)] for world, *row in zip(names, *in_worlds.values(), strict=True)]
    columns = ["What happens", *(f"{SCORE_NAMES[score].capitalize()} repair" for score in in_worlds)]
    listing = Listing(
        "What each repair gains",
        columns,
        rows,
        "Each under its own score. A void question scores nothing." if system.curved else "Each under its own score.",
    )
    return Section(
        title, sentences, [Chart("Gain, by what happens", figure, _worlds_caption(system, "gain"))], [listing]
    )


def _gains(audit: Audit, score: Score) -> tuple[Floats, Floats]:
    repaired = audit.repairs(score, holding=True).points[0]
    return gains(as_scored(audit.quote, score, audit.held_flags), repaired, score)


def _names(worlds: Floats, scene: Scene) -> list[str]:
    questions = without_shared_start(scene.dimensions, 38)
    return [words.world_name(world, questions) for world in worlds]


def _worlds_caption(system: System, what: str) -> str:
    count = world_count(system.polytope, system.size)
    if count is None:
        return f"The world with the least {what}. The others are too many to list."
    if count <= MOST_WORLDS:
        return "A bar for each world: each way things can turn out that the relations allow."
    return f"The {MOST_WORLDS} with the least {what}, of {number(count)} worlds that the relations allow."
