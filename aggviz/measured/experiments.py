"""The three reading-list experiments of Ananthakrishnan and Jagadeesan, from their published figures."""

from dataclasses import dataclass

import pandas as pd

from aggviz.tables.writer import write_csv

SOURCE = "Published figures: Ananthakrishnan and Jagadeesan, arXiv:2602.21556"
_ROWS = (
    ("Agent 1", "agent", 600),
    ("Agent 2", "agent", 600),
    ("Aggregate", "aggregate", 600),
    ("Best single prompt", "prompt", 200),
)


@dataclass(frozen=True)
class Experiment:
    """`scene` names the gallery scene with the same mechanism. `shares` gives each topic's share in each row."""

    title: str
    mechanism: str
    scene: str
    shares: dict[str, tuple[float, float, float, float]]

    def csv(self) -> bytes:
        return write_csv(pd.DataFrame(_ROWS, columns=["label", "role", "n"]).join(pd.DataFrame(self.shares)))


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
    ),
)
