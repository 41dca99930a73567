"""Time and peak memory of `aggviz teams --now 5 --then 20`, on simulated logs of 100,000 and 1,000,000 votes."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.tables import SIZES, named, run


def votes(rows, answers, choices, models=1):
    """Each question has its own chance of each choice, and the first is right."""
    rng, teams = np.random.default_rng(0), rows // answers
    edges = rng.dirichlet([2] + [2 / choices] * (choices - 1), teams).cumsum(axis=1)[:, None, :-1]
    picked = (rng.random((teams, answers, 1)) > edges).sum(axis=2).ravel()
    question, model = divmod(np.arange(rows) // answers, models)
    table = {"question": named("question ", question), "model": named("model ", model), "estimate": named("w", picked)}
    return pd.DataFrame(table).assign(truth="w0")


def as_csv(frame, file):
    frame.to_csv(file, index=False)


def as_lines(frame, file):
    frame.to_json(file, orient="records", lines=True)


def as_lists(frame, file):
    as_lines(frame.groupby(["question", "model", "truth"], as_index=False).agg(list), file)


def as_replies(frame, file):
    as_lists(frame.assign(estimate=named("After step ", frame.index) + ", the answer is " + frame["estimate"]), file)


SHAPES = {
    "JSON Lines, lists of 40": (as_lists, (40, 4), ()),
    "JSON Lines, lists of 40 replies, with a pattern": (as_replies, (40, 4), ("--extract", r"answer is (\w+)")),
    "JSON Lines, a line each, 4 models, 5 a question": (as_lines, (5, 4, 4), ()),
    "CSV, 10 a question": (as_csv, (10, 4), ()),
    "Parquet, 100 a question, among 60 answers": (pd.DataFrame.to_parquet, (100, 60), ()),
}


def measure():
    """By shape and number of votes: `seconds`, `cpu_seconds` and `peak_mb`."""
    results = {}
    with TemporaryDirectory() as folder:
        file = Path(folder) / "log"
        for shape, (write, arguments, options) in SHAPES.items():
            for rows in SIZES:
                write(votes(rows, *arguments), file)
                results.setdefault(shape, {})[rows] = run("teams", file, "--now", "5", "--then", "20", *options)
    return results
