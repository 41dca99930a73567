"""A seeded simulation of forecasters who never see each other's answers."""

from functools import cache

import numpy as np
import pandas as pd

from aggviz.coherence.system import build_system
from aggviz.forecasts.relation_cells import relation_texts
from aggviz.notation.relations import parse_relation
from aggviz.tables.writer import write_csv

SOURCE = "Simulated example: made-up forecasters on made-up questions"
_TOPICS = (
    ("Tender", "partition", ("we win", "a rival wins", "it is withdrawn")),
    ("Launch", "negation", ("on time", "late")),
    ("Storm", "conjunction", ("wind", "flood", "wind and flood")),
    ("Outage", "disjunction", ("network fails", "disk fails", "either fails")),
)
# Each forecaster's lean towards yes, in log odds.
_LEANS = {"optimist": 0.7, "realist": 0.1, "sceptic": -0.3}
_ROUNDS = 30
_SAMPLES = 4


@cache
def example_csv() -> bytes:
    """Odd rounds give each question to one forecaster. In even rounds, all three answer everything."""
    rng = np.random.default_rng(3)
    rows = []
    for number in range(1, _ROUNDS + 1):
        for topic, relation, questions in _TOPICS:
            logic = parse_relation(relation_texts(relation, questions)[0], questions)
            worlds = build_system(len(questions), (logic,), None).worlds()
            chances = rng.dirichlet(np.full(len(worlds), 1.2))
            outcomes = worlds[rng.choice(len(worlds), p=chances)]
            for question, truth, outcome in zip(questions, chances @ worlds, outcomes, strict=True):
                forecasters = list(_LEANS)
                if number % 2 == 1:
                    forecasters = [rng.choice(forecasters)]
                for forecaster in forecasters:
                    belief = np.log(truth / (1 - truth)) + _LEANS[forecaster] + rng.normal(0, 0.8)
                    for odds in np.exp(belief + rng.normal(0, 0.25, _SAMPLES)):
                        probability = round(odds / (1 + odds), 2)
                        rows.append((f"{topic} {number}", relation, question, forecaster, probability, int(outcome)))
    columns = ["clique", "relation", "question", "forecaster", "probability", "outcome"]
    return write_csv(pd.DataFrame(rows, columns=columns))
