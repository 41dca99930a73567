"""The evidence of incoherence over time, and the allowance for noise."""

import numpy as np

from aggviz.coherence.monitor import LEVEL
from aggviz.drawing.palette import ALERT, COHERENT, MUTED
from aggviz.forecasts.sections.listings import fixed
from aggviz.forecasts.sections.traces import MOST_POINTS, line, marker, thinned, thinning_note
from aggviz.forecasts.table_audit import TableAudit
from aggviz.report.charts import Figure, figure, guide_line
from aggviz.report.findings import Chart, Section
from aggviz.text import percent_text, quoted

LEVELS = (0.001, 0.01, LEVEL, 0.1, 0.2)


def has_monitor(audit: TableAudit) -> bool:
    """It tells sampling noise from incoherence, so without samples only an alarm is news."""
    has_samples = (audit.monitored["samples"] > 1).any()
    return bool(has_samples and audit.has_misfit) or audit.monitor.first_alarm(max(LEVELS)) is not None


def monitor_section(audit: TableAudit, level: float) -> Section:
    monitor = audit.monitor
    alarm, count = monitor.first_alarm(level), len(monitor.squared)
    status = f"The log evidence ends at {fixed(monitor.log_evidence[-1])}; the alarm is at {-np.log(level):.2f}."
    if alarm is None:
        over = np.count_nonzero(monitor.squared > monitor.allowance)
        sentences = [
            f"No alarm. {status}",
            "Silence is not evidence of coherence. Evidence grows only while squared residuals exceed the allowance "
            f"for sampling noise, and {over:,} of {count:,} did. More samples per forecast would lower the allowance.",
        ]
    else:
        name = audit.cliques.name[audit.monitored.index[alarm]]
        sentences = [
            f"Alarm at clique {alarm + 1:,}, {quoted(name)}: sampling noise does not explain this much incoherence. "
            + status,
            "If the forecasters were coherent and their samples independent, the chance of ever raising it "
            f"would be at most {percent_text(level)}.",
        ]
    drawn = "" if audit.monitored["routed"].all() else " A panel enters by one seeded routing of its repaired members."
    return Section(
        "Monitor",
        sentences,
        [
            Chart(
                "Evidence of real incoherence, over time",
                _evidence_chart(audit, level),
                "An e-process over the cliques in file order. You may check it after every clique." + drawn,
            ),
            Chart(
                "Each clique against its allowance",
                _allowance_chart(audit),
                "The allowance is the number of questions ÷ (4 × the fewest samples behind a forecast)."
                + thinning_note(count, MOST_POINTS),
            ),
        ],
    )


def _evidence_chart(audit: TableAudit, level: float) -> Figure:
    monitor = audit.monitor
    shown = thinned(monitor.log_evidence, MOST_POINTS)
    traces = [line("evidence", shown + 1, monitor.log_evidence[shown], COHERENT)]
    if len(shown) == 1:
        traces[0]["mode"] = "markers"
    alarm, height = monitor.first_alarm(level), -float(np.log(level))
    if alarm is not None:
        traces.append(marker("alarm", alarm + 1, monitor.log_evidence[alarm], ALERT))
    low, high = min(monitor.log_evidence.min(), 0), max(monitor.log_evidence.max(), height)
    return figure(
        traces,
        x="Cliques so far",
        y="Log evidence",
        showlegend=False,
        shapes=[guide_line(y=height, label="alarm level", colour=ALERT)],
        yaxis={"range": [float(low - 0.05 * (high - low)), float(high + 0.12 * (high - low))]},
    )


def _allowance_chart(audit: TableAudit) -> Figure:
    monitor = audit.monitor
    shown = thinned(monitor.squared, MOST_POINTS)
    dots = line("squared residual", shown + 1, monitor.squared[shown], COHERENT)
    dashes = line("allowance for noise", shown + 1, monitor.allowance[shown], MUTED)
    dash = {"symbol": "line-ew", "size": 7, "line": {"color": MUTED, "width": 2}}
    return figure(
        [
            dots | {"mode": "markers", "marker": {"size": 5, "color": COHERENT}},
            dashes | {"mode": "markers", "marker": dash},
        ],
        x="Clique",
        y="Squared residual",
        yaxis={"rangemode": "tozero"},
    )
