"""The headline of a table of forecasts, and all its sections together."""

from aggviz.coherence.monitor import LEVEL
from aggviz.forecasts.sections.gate import THRESHOLD, gate_section
from aggviz.forecasts.sections.monitor import monitor_section
from aggviz.forecasts.sections.outcomes import outcome_section
from aggviz.forecasts.sections.panels import panel_section
from aggviz.forecasts.sections.residuals import residual_section, worst_listing
from aggviz.forecasts.table_audit import TableAudit
from aggviz.geometry.tolerance import DUST
from aggviz.report.findings import Findings, Section
from aggviz.text import counted, number, percent_text, plural

# Past this share of rows left out, the rest may not stand for the table.
_MOST_LEFT_OUT = 0.1


def forecast_findings(audit: TableAudit, source: str, threshold: float = THRESHOLD, level: float = LEVEL) -> Findings:
    sections = [
        residual_section(audit),
        Section("Worst cliques", listings=[worst_listing(audit)]),
        panel_section(audit),
        monitor_section(audit, level),
        gate_section(audit, threshold),
        outcome_section(audit),
    ]
    title = "Do these forecasts fit together?"
    return Findings(title, source, headline(audit), audit.warnings, sections, warnings_first=True)


def headline(audit: TableAudit) -> str:
    left_out = f"{audit.rows_left_out:,} of the {audit.rows:,} rows"
    if audit.rows_left_out > _MOST_LEFT_OUT * audit.rows:
        return (
            f"No overall figure: missing answers leave out {left_out} "
            f"({percent_text(audit.rows_left_out / audit.rows)}). The figures below cover only the rest. "
            "Fill in the answers, or remove those cliques or forecasters."
        )
    sentences = [_finding(audit)]
    if audit.rows_left_out:
        sentences.append(f"Missing answers leave out {left_out}.")
    if audit.cliques.chained.any():
        sentences.append("This takes the relations as written, but a chain of arrows may not say what you meant.")
    return " ".join(sentences)


def _finding(audit: TableAudit) -> str:
    rows = audit.audited
    share, own = rows["incoherent"].mean(), rows["own_incoherent"].mean()
    groups = f"{counted(len(rows), 'group')} of related questions (“{plural('clique', len(rows))}”)"
    if not share:
        every_group = groups if len(rows) == 1 else f"all {groups}"
        sentence = f"The assembled forecasts fit together in {every_group}"
        if own > 0:
            sentence += ", but only after a repair of each forecaster’s own answers."
            sentence += f" As first given, those broke the logic {percent_text(own)} of the time"
        return sentence + "."
    routing = "" if rows["routed"].all() else ", if each question goes to one of its forecasters at random"
    if own > 0:
        routing += ", even after a repair of each forecaster’s own answers"
    sentence = (
        f"In {groups}, {percent_text(share)} of the assembled forecasts break their own logic"
        f"{routing}. The mean distance to a forecast that fits is {number(rows['residual'].mean())}."
    )
    change = rows.loc[~rows["impossible"], "brier_change"].mean()
    if change < -DUST:
        where = " where the recorded outcomes are possible" if rows["impossible"].any() else ""
        sentence += f" Repairing them lowers the squared error (Brier score) by {number(-change, 2)}{where}."
    return sentence
