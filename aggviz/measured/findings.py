"""The findings of a table of measured outputs: for the page, the report and the command."""

from collections.abc import Sequence

from aggviz.measured.charts import bar_chart, space_chart
from aggviz.measured.measurements import Measurements
from aggviz.measured.words import gap_text, headline, reading
from aggviz.report.findings import Findings, Listing, Section
from aggviz.text import percent_text

TITLE = "Did the team reach what no prompt did?"
_MOST_LISTED = 10


def measured_findings(data: Measurements, source: str, axes: Sequence[int] = ()) -> Findings:
    return Findings(TITLE, source, headline(data), data.warnings, (pictures(data, axes), meaning(data)))


def pictures(data: Measurements, axes: Sequence[int], title: str = "The outputs") -> Section:
    """`axes` are the two or three dimensions to draw in space. Without them, there are only bars."""
    charts = [bar_chart(data)]
    if len(axes) > 1:
        charts.insert(0, space_chart(data, axes))
    return Section(title, charts=charts)


def meaning(data: Measurements, title: str = "What the gap means") -> Section:
    return Section(title, reading(data), listings=(_distances(data), _shares(data)))


def _distances(data: Measurements) -> Listing:
    rows = [
        (data.labels[row], role, f"{data.counts[row]:,.0f}", gap_text(data.gap(row)))
        for role, group in (("prompt", data.prompts), ("agent", data.agents))
        for row in group[:_MOST_LISTED].tolist()
    ]
    left = len(data.prompts) + len(data.agents) - len(rows)
    note = f"{left:,} more are not listed." if left else ""
    return Listing("Gap to the aggregate, closest prompt first", ("Output", "Role", "Items", "Gap"), rows, note)


def _shares(data: Measurements) -> Listing:
    shown = [data.aggregate, *data.prompts[:1].tolist(), *data.agents[:2].tolist()]

    def cell(row: int, axis: int) -> str:
        share, low, high = (percent_text(values[row, axis]) for values in (data.shares, data.low, data.high))
        return f"{share} ({low} to {high})"

    rows = [(name, *(cell(row, axis) for row in shown)) for axis, name in enumerate(data.dimensions)]
    return Listing("Shares, with 95% intervals", ("Dimension", *data.labels[shown]), rows)
