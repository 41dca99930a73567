"""The finding of a table of forecasts in everyday words, and all its sections together."""

import numpy as np

from aggviz.coherence.monitor import LEVEL
from aggviz.forecasts.sections.blame import blame_section, blame_sentence, self_contradiction_sentence
from aggviz.forecasts.sections.gate import THRESHOLD, gate_section, has_gate
from aggviz.forecasts.sections.monitor import has_monitor, monitor_section
from aggviz.forecasts.sections.outcomes import outcome_section
from aggviz.forecasts.sections.panels import panel_section
from aggviz.forecasts.sections.residuals import residual_section, worst_section
from aggviz.forecasts.table_audit import TableAudit
from aggviz.geometry.tolerance import DUST
from aggviz.report.findings import Findings
from aggviz.text import counted, number, percent_text

# Past this share of rows left out, the rest may not stand for the table.
_MOST_LEFT_OUT = 0.1
_MUCH_TO_ROUND = 0.05


def forecast_findings(audit: TableAudit, source: str, threshold: float = THRESHOLD, level: float = LEVEL) -> Findings:
    sections = [
        worst_section(audit),
        blame_section(audit) if audit.has_blame else None,
        residual_section(audit) if audit.has_misfit else None,
        panel_section(audit) if audit.has_panels else None,
        monitor_section(audit, level) if has_monitor(audit) else None,
        gate_section(audit, threshold) if has_gate(audit) else None,
        outcome_section(audit) if audit.has_scores else None,
    ]
    title = "Do these forecasts fit together?"
    return Findings(title, source, headline(audit), audit.warnings, list(filter(None, sections)), detail=detail(audit))


def headline(audit: TableAudit) -> str:
    left_out = f"{audit.rows_left_out:,} of the {audit.rows:,} rows"
    if _leaves_out_too_much(audit):
        return (
            f"No overall figure: missing answers leave out {left_out} "
            f"({percent_text(audit.rows_left_out / audit.rows)}). The figures below cover only the rest. "
            "Fill in the answers, or remove those questions or forecasters."
        )
    sentences = [_misfit(audit) if audit.beyond_rounding.any() else _fit(audit)]
    if audit.rows_left_out:
        sentences.append(f"Missing answers leave out {left_out}.")
    if audit.cliques.chained.any():
        sentences.append("This takes the relations as written, but a chain of arrows may not say what you meant.")
    if audit.cliques.questions.disputed.any():
        sentences.append("The recorded outcomes conflict, so some rows may not be about the same thing.")
    return " ".join(sentences)


def detail(audit: TableAudit) -> str:
    """Who and what carry the misfit, and what the repair does about it."""
    if _leaves_out_too_much(audit) or audit.results.capped.any():
        return ""
    if not audit.has_misfit:
        return _size_of_rounding(audit)
    sentences = []
    if audit.has_panels and audit.beyond_rounding.any():
        basis = [f"over {_sets(len(audit.audited))}"] if len(audit.audited) > 1 else []
        if audit.self_contradicting:
            basis.append("after a repair of each forecaster’s own answers")
        sentences += [f"That is {', '.join(basis)}." if basis else "", self_contradiction_sentence(audit)]
    return " ".join(filter(None, [*sentences, blame_sentence(audit), _effect_of_repair(audit)]))


def _size_of_rounding(audit: TableAudit) -> str:
    """Among many questions, or with few digits, rounding can explain a lot."""
    most = audit.audited["rounding_move"].max()
    if not audit.only_rounding.any():
        return ""
    sentence = f"To fit exactly, a set’s answers must move by up to {number(100 * most, 2)} percentage points in all."
    return (
        f"{sentence} That could hide a real clash, so give more digits if you can."
        if most > _MUCH_TO_ROUND
        else sentence
    )


def _effect_of_repair(audit: TableAudit) -> str:
    rows = audit.audited
    moves = rows.loc[rows["within_rounding"] == 0, "move"]
    points = number(100 * moves.mean(), 2)
    repair = f"The repair moves an answer by up to {points} percentage points"
    if len(moves) > 1 or audit.has_panels:
        repair = f"The repair’s largest change in a set averages {points} percentage points"
    change = rows.loc[~rows["impossible"], "brier_change"].mean()
    if change < -DUST:
        where = " where the recorded outcomes are possible" if rows["impossible"].any() else ""
        repair += f", and it lowers the squared error (Brier score) by {number(-change, 2)}{where}"
    return f"{repair}."


def _leaves_out_too_much(audit: TableAudit) -> bool:
    return audit.rows_left_out > _MOST_LEFT_OUT * audit.rows


def _misfit(audit: TableAudit) -> str:
    rows = audit.audited
    sets, broken = _sets(len(rows)), int((audit.beyond_rounding > 0).sum())
    if audit.has_panels:
        share = percent_text(audit.beyond_rounding.mean())
        return (
            f"The answers cannot all be right {share} of the time, if each question goes to one forecaster at random."
        )
    if len(rows) == 1:
        sentence = "These answers cannot all be right: they break the logic that links their questions"
    else:
        at_least = "at least " if audit.undecided.any() else ""
        which = f"all {sets}" if broken == len(rows) else f"{at_least}{broken:,} of the {sets}"
        sentence = f"In {which}, the answers cannot all be right"
    if rounded := int(audit.only_rounding.sum()):
        return f"{sentence}. In {rounded:,} more, they fit up to rounding."
    return f"{sentence}."


def _fit(audit: TableAudit) -> str:
    rows = audit.audited
    if undecided := int(audit.undecided.sum()):
        return f"No clash was found, but one is not ruled out: in {_sets(undecided)}, the search reached its cap."
    where = "" if len(rows) == 1 else f" in all {_sets(len(rows))}"
    if audit.self_contradicting:
        return f"{self_contradiction_sentence(audit)} Once those are repaired, the forecasts fit together."
    if audit.only_rounding.any():
        leeway = audit.cliques.forecasts.leeway
        cause = f"rounding to the nearest {percent_text(2 * leeway[0])} explains"
        if np.ptp(leeway) > DUST:
            cause = "that, and the bounds that were given, explain"
        return f"These forecasts fit together up to rounding{where}: {cause} the rest."
    return f"These forecasts fit together{where}."


def _sets(count: int) -> str:
    return f"{counted(count, 'set')} of related questions"
