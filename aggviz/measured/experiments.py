"""The three reading-list experiments of Ananthakrishnan and Jagadeesan, from their published figures."""

from dataclasses import dataclass, replace

import pandas as pd

from aggviz.measured.measurements import SCHEMA, Measurements, measure
from aggviz.measured.words import gap_text
from aggviz.report.findings import Findings, Listing
from aggviz.tables.reader import read_table
from aggviz.tables.writer import write_csv

SOURCE = "Published figures: Ananthakrishnan and Jagadeesan, arXiv:2602.21556"
# The paper takes every agent's and aggregate's lists as 30 runs of 20 items.
_PUBLISHED_COUNT = 600
_PROMPT_COUNT = 200


@dataclass(frozen=True)
class Experiment:
    """`scene` names the gallery scene with the same mechanism. `shares` gives each topic's share in each row.

    `count` is how many items the aggregate's released lists hold. Intersections are short.
    """

    title: str
    mechanism: str
    scene: str
    shares: dict[str, tuple[float, float, float, float]]
    count: int = _PUBLISHED_COUNT
    caveat: str = ""

    def csv(self) -> bytes:
        rows = {
            "label": ["Agent 1", "Agent 2", "Aggregate", "Best single prompt"],
            "role": ["agent", "agent", "aggregate", "prompt"],
            "n": [_PUBLISHED_COUNT, _PUBLISHED_COUNT, self.count, _PROMPT_COUNT],
        }
        return write_csv(pd.DataFrame(rows).join(pd.DataFrame(self.shares)))

    def measured(self) -> Measurements:
        return measure(read_table(self.csv(), SCHEMA))

    def as_published(self) -> "Experiment":
        return replace(self, count=_PUBLISHED_COUNT)

    def gap_text(self) -> str:
        data = self.measured()
        return gap_text(data.gap(int(data.prompts[0])))

    def beside_published(self, findings: Findings) -> Findings:
        """The findings at the true count, with the paper's own gap put first where that differs."""
        if self.count == _PUBLISHED_COUNT:
            return findings
        published = self.as_published().gap_text()
        verdict = findings.headline[0].lower() + findings.headline[1:]
        headline = (
            f"The published gap is {published}, which takes the aggregate as {_PUBLISHED_COUNT} items. "
            f"Its released lists hold {self.count}, and at that count {verdict}"
        )
        rows = [
            ("As published", str(_PUBLISHED_COUNT), published),
            ("At the true count", str(self.count), self.gap_text()),
        ]
        both = Listing("The gap to the best single prompt", ("The same shares", "Items", "Gap"), rows, self.caveat)
        pictures, meaning = findings.sections
        meaning = replace(meaning, listings=(both, *meaning.listings))
        return replace(findings, headline=headline, sections=(pictures, meaning))


EXPERIMENTS = (
    Experiment(
        "Two specialities at once",
        "support expansion",
        "support-expansion",
        {
            "complexity theory": (0.737, 0.0, 0.430, 0.745),
            "macroeconomics": (0.0, 0.778, 0.474, 0.0),
            "mechanism design": (0.055, 0.042, 0.041, 0.075),
        },
    ),
    Experiment(
        "Only the common ground",
        "binding set contraction",
        "binding-set-contraction",
        {
            "deep learning": (0.818, 0.191, 0.867, 0.835),
            "older NLP": (0.112, 0.004, 0.0, 0.110),
            "older vision": (0.007, 0.651, 0.0, 0.0),
            "multimodal": (0.007, 0.060, 0.0, 0.005),
            "statistical ML": (0.040, 0.033, 0.0, 0.010),
        },
        count=26,
        caveat="The published shares count four empty lists as zeros. With deep learning as 26 items of 26, the gap "
        "starts at 0.01.",
    ),
    Experiment(
        "A topic without its neighbours",
        "feasibility expansion",
        "feasibility-expansion",
        {
            "blockchain": (0.685, 0.685, 0.667, 0.670),
            "cryptography": (0.402, 0.0, 0.0, 0.0),
            "distributed systems": (0.075, 0.383, 0.217, 0.390),
        },
        count=30,
    ),
)
