"""A simulated table of raw lists, which is the page's example and template."""

from random import Random

import pandas as pd

from aggviz.tables.writer import write_csv

SIMULATED = "Simulated example: lists of code review findings"
_RUNS, _LENGTH = 4, 20
# How many findings there are with each set of topics.
_KINDS = {"security": 70, "performance": 70, "security; performance": 8, "style": 70}
# Each list's role, and how much it favours each kind of finding.
_LISTS = {
    "security reviewer": ("agent", (8, 0, 20, 0.3)),
    "performance reviewer": ("agent", (0, 8, 20, 0.3)),
    "review everything": ("prompt", (1, 1, 2, 6)),
    "only serious faults": ("prompt", (8, 0.3, 6, 1)),
}


def simulated_lists() -> bytes:
    random = Random(0)
    findings = list(enumerate((topics for topics, count in _KINDS.items() for _ in range(count)), 1))
    rows = []
    for run in range(1, _RUNS + 1):
        for name, (role, favour) in _LISTS.items():
            weights = [dict(zip(_KINDS, favour, strict=True))[topics] for _, topics in findings]
            drawn = sorted(set(random.choices(findings, weights, k=_LENGTH)))
            rows += [(name, role, run, f"simulated finding {number}", topics) for number, topics in drawn]
    return write_csv(pd.DataFrame(rows, columns=["list", "role", "run", "item", "topics"]))
