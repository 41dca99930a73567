"""The headline of a table of forecasts, and all its sections together."""

from aggviz.coherence.monitor import LEVEL
from aggviz.evidence.forecasts.study import Study
from aggviz.views.coherence.forecasts.gate import THRESHOLD, gate_section
from aggviz.views.coherence.forecasts.monitor import monitor_section
from aggviz.views.coherence.forecasts.outcomes import outcome_section
from aggviz.views.coherence.forecasts.panels import panel_section
from aggviz.views.coherence.forecasts.residuals import residual_section, worst_listing
from aggviz.views.coherence.words import counted
from aggviz.views.findings import Findings, Section, percent_text
from aggviz.views.text import number


def forecast_findings(study: Study, source: str, threshold: float = THRESHOLD, level: float = LEVEL) -> Findings:
    sections = [
        residual_section(study),
        Section("Worst cliques", listings=[worst_listing(study)]),
        panel_section(study),
        monitor_section(study, level),
        gate_section(study.figures.gate, threshold),
        outcome_section(study),
    ]
    title = "Do these forecasts fit together?"
    return Findings(title, source, headline(study), study.warnings, sections, warnings_first=True)


def headline(study: Study) -> str:
    rows = study.audited
    share, own = rows["incoherent"].mean(), rows["own_incoherent"].mean()
    groups = f"{counted(len(rows), 'group')} of related questions (“clique{'s' * (len(rows) != 1)}”)"
    if not share:
        sentence = f"The assembled forecasts fit together in {'all ' * (len(rows) != 1)}{groups}"
        if own > 0:
            sentence += ", but only after a repair of each forecaster’s own answers."
            sentence += f" As first given, those broke the logic {percent_text(own)} of the time"
        return sentence + "."
    routing = "" if rows["routed"].all() else ", if each question goes to one of its forecasters at random"
    sentence = (
        f"In {groups}, {percent_text(share)} of the assembled forecasts break their own logic"
        f"{routing}. The mean distance to a forecast that fits is {number(rows['residual'].mean())}."
    )
    change = rows.loc[~rows["impossible"], "brier_change"].mean()
    if change < -1e-12:
        where = " where the recorded outcomes are possible" if rows["impossible"].any() else ""
        sentence += f" Repairing them lowers the squared error (Brier score) by {number(-change, 2)}{where}."
    return sentence
