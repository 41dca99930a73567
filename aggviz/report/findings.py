"""What a table page found, as one value that serves the screen, the terminal and an offline report.

All text here is plain: whatever shows it does the escaping. Only text inside a figure needs `plotly_text`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from aggviz.drawing.markup import Markup
from aggviz.report.charts import Figure


@dataclass(frozen=True)
class Chart:
    """A figure. Its `caption` says how to read it, and stands in for it on a screen reader."""

    title: str
    figure: Figure
    caption: str = ""


@dataclass(frozen=True)
class Illustration:
    """A drawing for the report. A page shows a live one in its place."""

    svg: Markup
    caption: str


@dataclass(frozen=True)
class Listing:
    """A small table whose cells are already text."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    caption: str = ""


@dataclass(frozen=True)
class Section:
    title: str
    sentences: Sequence[str] = ()
    charts: Sequence[Chart] = ()
    listings: Sequence[Listing] = ()
    pictures: Sequence[Illustration] = ()


@dataclass(frozen=True)
class Findings:
    """`headline` is the answer in a sentence or two. `source` names the file, or says that the data are simulated.

    `detail` goes on from the headline. A `brief` follows them at once, and with the warnings it has the first printed
    page to itself.
    """

    title: str
    source: str
    headline: str
    warnings: Sequence[str] = ()
    sections: Sequence[Section] = ()
    detail: str = ""
    brief: Section | None = None
