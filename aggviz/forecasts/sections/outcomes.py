"""Whether the repair helped: the Brier change, and the bettors' regret."""

from math import isnan

import numpy as np
import pandas as pd

from aggviz.drawing.palette import ALERT, ELICITABLE
from aggviz.forecasts.sections.listings import MID_TIER_CAVEAT, PAPER, by_family, fixed
from aggviz.forecasts.table_audit import TableAudit
from aggviz.geometry.tolerance import DUST, DUST_PLACES
from aggviz.report.charts import Figure, Trace, figure, row_axis
from aggviz.report.findings import Chart, Section
from aggviz.tables.intervals import Interval, interval_text, intervals_note, mean_interval
from aggviz.text import counted, number


def outcome_section(audit: TableAudit) -> Section:
    title, scored = "Outcomes", audit.audited.dropna(subset="brier_change")
    some_impossible = scored["impossible"].any()
    brier_columns = ["Scored", "Change"]
    if some_impossible:
        brier_columns += ["Impossible outcomes", "Change without those"]

    def brier_cells(rows: pd.DataFrame) -> list[str] | None:
        changes = rows["brier_change"].dropna()
        if changes.empty:
            return None
        cells = [f"{len(changes):,}", _precise_interval(changes)]
        if some_impossible:
            possible = changes[~rows["impossible"]]
            cells += [f"{len(changes) - len(possible):,}", _precise_interval(possible)]
        return cells

    def regret_cells(rows: pd.DataFrame) -> list[str] | None:
        bets = rows[["regret_proportional", "regret_self_correcting"]].dropna()
        if bets.empty:
            return None
        return [f"{len(bets):,}", *(number(round(mean, DUST_PLACES)) for mean in bets.mean())]

    listings = [
        by_family(
            audit,
            "Brier score: repaired minus quoted",
            brier_columns,
            brier_cells,
            f"Below zero, the repair helps. {intervals_note('cliques')}",
        ),
        by_family(
            audit,
            "Regret: what a bettor loses by not repairing, in nats a bet",
            ["Bets", "Proportional bettor", "Self-correcting bettor"],
            regret_cells,
            "Only cliques with exactly one true outcome, which the relations allow. One bettor stakes in proportion "
            "to the forecasts; the other first spreads any shortfall evenly. Staking nothing on the winner costs 20.7 "
            f"nats, so one bet can swing a mean. On its own 1,252 bets with exactly one true outcome, {PAPER} "
            f"reports 0.168, and 0.006 for self-correcting bettors. {MID_TIER_CAVEAT}",
        ),
    ]
    chart = Chart("Does the repair help?", _brier_chart(audit), "Means, with 95% intervals over cliques.")
    return Section(title, _outcome_sentences(audit, scored), [chart], [table for table in listings if table.rows])


def _outcome_sentences(audit: TableAudit, scored: pd.DataFrame) -> list[str]:
    possible = scored[~scored["impossible"]]
    sentences, promise = [], "There it can never make it worse."
    if not audit.choices.is_plain:
        promise = "Only the Brier repair, with nothing fixed, is sure never to make it worse."
    if change := mean_interval(possible["brier_change"]):
        sentences.append(
            f"In {counted(len(possible), 'clique')} with outcomes that the relations allow, the repair changes the "
            f"Brier score (the mean squared error) by {interval_text(change)}. {promise}"
        )
    if unscored := len(audit.audited) - len(scored):
        sentences.append(f"Left out, for want of a full set of agreed outcomes: {counted(unscored, 'clique')}.")
    if (scored["own_incoherent"] > 0).any():
        sentences.append("A panel’s changes are measured from after the repair of its members’ own answers.")
    for name, rows in audit.families.items():
        seeming = rows["brier_change"].mean()
        if seeming > DUST and audit.choices.is_plain and rows["impossible"].any():
            sentence = (
                f"The repair seems to hurt under {name} ({fixed(seeming, signed=True)}), but only because the "
                f"recorded outcomes are impossible in {counted(rows['impossible'].sum(), 'clique')}."
            )
            rest = rows.loc[~rows["impossible"], "brier_change"].mean()
            if not isnan(rest):
                those = "it" if rows["impossible"].sum() == 1 else "those"
                sentence += f" Without {those}, the change is {fixed(rest, signed=True)}."
            sentences.append(sentence)
    return sentences + _regret_sentences(scored)


def _regret_sentences(scored: pd.DataFrame) -> list[str]:
    bets = scored[["regret_proportional", "regret_self_correcting"]].dropna()
    if bets.empty:
        return []
    proportional, self_correcting = (number(round(mean, DUST_PLACES), 2) for mean in bets.mean())
    return [
        f"Over {counted(len(bets), 'bet')}, the repair changes a proportional bettor's payoff by {proportional} nats "
        f"a bet, and a self-correcting one's by {self_correcting}. Whether that holds for other bets is not resolved: "
        "one rare long shot can outweigh all the rest, so no interval would be reliable."
    ]


def _precise_interval(values: pd.Series) -> str:
    mean, interval = fixed(values.mean(), signed=True), mean_interval(values)
    if interval is None or interval.ends is None:
        return mean
    low, high = (fixed(end, 4, signed=True) for end in interval.ends)
    return f"{mean} ({low} to {high})"


def _brier_chart(audit: TableAudit) -> Figure:
    """The Brier change by relation: where the outcomes are possible and, if some are not, with those too."""
    scored = {name: rows for name, rows in audit.families.items() if rows["brier_change"].notna().any()}
    possible, with_impossible = {}, {}
    for place, rows in enumerate(scored.values()):
        if interval := mean_interval(rows["brier_change"][~rows["impossible"]]):
            possible[float(place)] = interval
        if rows["impossible"].any() and (interval := mean_interval(rows["brier_change"])):
            with_impossible[place + 0.25] = interval
    traces = []
    if possible:
        traces.append(_means_trace("possible outcomes", possible, ELICITABLE, "circle"))
    if with_impossible:
        traces.append(_means_trace("with the impossible ones", with_impossible, ALERT, "x"))
    return figure(
        traces,
        x="Change in the Brier score: left of zero is better",
        height=max(260, 110 + 46 * len(scored)),
        showlegend=bool(audit.audited["impossible"].any()),
        xaxis={"rangemode": "tozero", "zeroline": True, "showgrid": True, "exponentformat": "none"},
        yaxis=row_axis([name.replace(" + ", " +<br>") for name in scored]),
    )


def _means_trace(name: str, by_height: dict[float, Interval], colour: str, symbol: str) -> Trace:
    """A mark for each mean, with whiskers where it has an interval."""
    means = by_height.values()
    reach = np.array([np.subtract(mean.ends, mean.estimate) if mean.ends else (0.0, 0.0) for mean in means])
    return {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "x": [mean.estimate for mean in means],
        "y": list(by_height),
        "error_x": {"array": reach[:, 1].tolist(), "arrayminus": (-reach[:, 0]).tolist()},
        "marker": {"color": colour, "symbol": symbol, "size": 10},
        "hovertemplate": "%{x:.6f}<extra></extra>",
    }
