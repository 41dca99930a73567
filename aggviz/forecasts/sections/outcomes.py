"""Whether the repair helped: the Brier change, and the bettors' regret."""

from math import isnan

import numpy as np
import pandas as pd

from aggviz.drawing.palette import ALERT, ELICITABLE
from aggviz.forecasts.sections.listings import PAPER, by_family, fixed
from aggviz.forecasts.table_audit import TableAudit
from aggviz.geometry.tolerance import DUST
from aggviz.report.charts import Figure, Trace, figure, row_axis
from aggviz.report.findings import Chart, Section
from aggviz.tables.intervals import interval_text, mean_interval
from aggviz.text import counted, number


def outcome_section(audit: TableAudit) -> Section:
    title, scored = "Outcomes", audit.audited.dropna(subset="brier_change")
    if scored.empty:
        return Section(title, ["No clique has a full set of agreed outcomes, so none is scored."])
    doubtful = bool(scored["impossible"].any())

    def brier_cells(rows: pd.DataFrame) -> list[str] | None:
        changes = rows["brier_change"].dropna()
        possible = changes[~rows["impossible"]]
        apart = [f"{len(changes) - len(possible):,}", _precise_interval(possible)] * doubtful
        return [f"{len(changes):,}", _precise_interval(changes), *apart] if len(changes) else None

    def regret_cells(rows: pd.DataFrame) -> list[str] | None:
        bets = rows[["regret_proportional", "regret_self_correcting"]].dropna()
        return [f"{len(bets):,}", *(interval_text(mean_interval(bets[name])) for name in bets)] if len(bets) else None

    listings = [
        by_family(
            audit,
            "Brier score: repaired minus quoted",
            ["Scored", "Change", *["Impossible outcomes", "Change without those"] * doubtful],
            brier_cells,
            "Below zero, the repair helps. Brackets hold 95% intervals from a seeded bootstrap over cliques.",
        ),
        by_family(
            audit,
            "Regret: what a bettor loses by not repairing, in nats a bet",
            ["Bets", "Proportional bettor", "Self-correcting bettor"],
            regret_cells,
            "Only cliques with exactly one true outcome, which the relations allow. One bettor stakes in proportion "
            "to the forecasts; the other first spreads any shortfall evenly. Staking nothing on the winner costs 20.7 "
            f"nats, so one bet can swing a mean. On its own data, {PAPER} reports 0.115 and 0.006.",
        ),
    ]
    chart = Chart("Does the repair help?", _brier_chart(audit), "Means, with 95% intervals over cliques.")
    return Section(title, _outcome_sentences(audit, scored), [chart], [table for table in listings if table.rows])


def _outcome_sentences(audit: TableAudit, scored: pd.DataFrame) -> list[str]:
    possible = scored[~scored["impossible"]]
    sentences = []
    if change := mean_interval(possible["brier_change"]):
        sentences.append(
            f"In {counted(len(possible), 'clique')} with outcomes that the relations allow, the repair changes the "
            f"Brier score (the mean squared error) by {interval_text(change)}. There it can never make it worse."
        )
    for name, rows in audit.families.items():
        if (seeming := rows["brier_change"].mean()) > DUST:
            rest = rows.loc[~rows["impossible"], "brier_change"].mean()
            sentences.append(
                f"The repair seems to hurt under {name} ({fixed(seeming, signed=True)}), but only because the "
                f"recorded outcomes are impossible in {counted(rows['impossible'].sum(), 'clique')}."
                + ("" if isnan(rest) else f" Without those, the change is {fixed(rest, signed=True)}.")
            )
    for bettor, name in (("proportional", "regret_proportional"), ("self-correcting", "regret_self_correcting")):
        gain = mean_interval(scored[name])
        if gain and gain.resolved:
            verb = "gains" if gain.estimate > 0 else "loses"
            sentences.append(f"A {bettor} bettor {verb} {number(abs(gain.estimate), 2)} nats a bet from the repair.")
        elif gain:
            sentences.append(f"Whether a {bettor} bettor gains from the repair is not resolved.")
    return sentences


def _precise_interval(values: pd.Series) -> str:
    interval = mean_interval(values)
    ends = interval and interval.ends and " to ".join(fixed(end, 4, signed=True) for end in interval.ends)
    return fixed(values.mean(), signed=True) + (f" ({ends})" if ends else "")


def _brier_chart(audit: TableAudit) -> Figure:
    """The Brier change by relation: where the outcomes are possible and, if some are not, with those too."""
    scored = {name: rows for name, rows in audit.families.items() if rows["brier_change"].notna().any()}
    series = {"possible outcomes": (ELICITABLE, "circle"), "with the impossible ones": (ALERT, "x")}
    traces: list[Trace] = []
    for shift, (label, (colour, symbol)) in enumerate(series.items()):
        found = {
            place: interval
            for place, rows in enumerate(scored.values())
            if (not shift or rows["impossible"].any())
            and (
                interval := mean_interval(rows["brier_change"] if shift else rows["brier_change"][~rows["impossible"]])
            )
        }
        reach = np.array([np.subtract(each.ends or [each.estimate] * 2, each.estimate) for each in found.values()])
        if found:
            traces.append(
                {
                    "type": "scatter",
                    "mode": "markers",
                    "name": label,
                    "x": [each.estimate for each in found.values()],
                    "y": [place + 0.25 * shift for place in found],
                    "error_x": {"array": reach[:, 1].tolist(), "arrayminus": (-reach[:, 0]).tolist()},
                    "marker": {"color": colour, "symbol": symbol, "size": 10},
                    "hovertemplate": "%{x:.6f}<extra></extra>",
                }
            )
    return figure(
        traces,
        x="Change in the Brier score: left of zero is better",
        height=max(260, 110 + 46 * len(scored)),
        showlegend=bool(audit.audited["impossible"].any()),
        xaxis={"rangemode": "tozero", "zeroline": True, "showgrid": True, "exponentformat": "none"},
        yaxis=row_axis([name.replace(" + ", " +<br>") for name in scored]),
    )
