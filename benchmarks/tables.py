"""Time and peak memory of each table command, as a user runs it, on generated files of 100,000 and 1,000,000 rows."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

SIZES = (100_000, 1_000_000)
AND_WITH_OR = "conjunction(q0, q1, q2); disjunction(q0, q1, q3)"


def named(prefix, numbers):
    return prefix + pd.Series(numbers).astype(str)


def forecasts(rows, relations, questions, panel=1, samples=1):
    """Cliques take the `relations` in turn. Without a panel, each question has a forecaster of its own."""
    rng, row = np.random.default_rng(0), np.arange(rows - rows % (questions * panel * samples))
    clique, question = divmod(row // (panel * samples), questions)
    return {
        "clique": named("clique ", clique),
        "relation": np.array(relations, dtype=object)[clique % len(relations)],
        "question": named("q", question),
        "forecaster": named("model ", row // samples % panel if panel > 1 else question),
        "probability": rng.random(len(row)).round(4),
        "outcome": (question == clique % questions).astype(int),
    }


def worded_forecasts(rows):
    """Every question has its own wording, so no two relation cells are alike."""
    table = forecasts(rows, ["implies"], 2)
    a, b = (table["clique"] + f" q{index}" for index in range(2))
    relation = 'implies("' + a + '", "' + b + '")'
    return table | {"question": table["clique"] + " " + table["question"], "relation": relation}


def random_formulas(count, questions):
    """Three clauses each, which hold when every question is true, so that they never contradict."""
    rng = np.random.default_rng(0)
    triples = rng.random((count, 3, questions)).argsort(axis=2)[:, :, :3].tolist()
    return ["; ".join(f"q{a} and q{b} -> q{c}" for a, b, c in clauses) for clauses in triples]


def estimates(rows, models, answers, rounds=1, conditions=1):
    """Each model gives `answers` to each question in each round. With several rounds, they form teams of five."""
    rng, row = np.random.default_rng(0), np.arange(rows)
    question, model = divmod(row // (answers * rounds), models)
    log_truth, shared = rng.uniform(1, 8, question[-1] + 1), rng.normal(0, 0.5, question[-1] + 1)
    table = {
        "question": named("question ", question),
        "model": named("model ", model),
        "estimate": (10 ** ((log_truth + shared)[question] + rng.normal(0, 0.3, rows))).round(2),
        "truth": (10 ** log_truth[question]).round(),
    }
    if rounds > 1:
        team = row // (5 * rounds)
        table |= {"round": row // 5 % rounds + 1, "team": team, "condition": named("way ", team % conditions)}
    return table


def measured(rows, dimensions):
    rng = np.random.default_rng(0)
    return {
        "label": named("output ", np.arange(rows)),
        "role": ["aggregate", "agent", "agent", *["prompt"] * (rows - 3)],
        "n": rng.integers(100, 1000, rows),
        **{f"topic {index}": rng.random(rows).round(4) for index in range(dimensions)},
    }


# The first shape of each command is like real data. The others strain one part each.
SHAPES = {
    "forecasts": {
        "panels of 4, 5 samples each": lambda rows: forecasts(rows, ["partition", AND_WITH_OR], 4, 4, 5),
        "cliques of two rows, each in its own words": worded_forecasts,
        "a new formula every 100 rows": lambda rows: forecasts(rows, random_formulas(rows // 100, 10), 10),
        "panels of 5 on 200-way partitions": lambda rows: forecasts(rows, ["partition"], 200, 5),
    },
    "teams": {
        "6 models, teams over 3 rounds": lambda rows: estimates(rows, 6, 10, 3, 2),
        "200 models": lambda rows: estimates(rows, 200, 2),
        "one answer a question": lambda rows: estimates(rows, 1, 1),
        "100 conditions over 5 rounds": lambda rows: estimates(rows, 1, 500, 5, 100),
    },
    "measured": {
        "5 dimensions": lambda rows: measured(rows, 5),
        "24 dimensions": lambda rows: measured(rows, 24),
    },
}


# A child's peak memory starts from its parent's, so a small process in between starts the command.
LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run([sys.executable, "-m", "aggviz", *sys.argv[1:]], stdout=subprocess.DEVNULL, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
peak = usage.ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak)
"""


def run(command, file, *options):
    """One run with `--json`, start-up included. It needs Linux or macOS."""
    figures = subprocess.check_output([sys.executable, "-c", LAUNCHER, command, "--json", file, *options]).split()
    return dict(zip(("seconds", "cpu_seconds", "peak_mb"), map(float, figures), strict=True))


def write(command, shape, rows, file):
    pd.DataFrame(SHAPES[command][shape](rows)).to_csv(file, index=False)


def measure():
    """By command, shape and number of rows: `seconds`, `cpu_seconds` and `peak_mb`."""
    results = {}
    with TemporaryDirectory() as folder:
        file = Path(folder) / "table.csv"
        for command, shapes in SHAPES.items():
            for shape in shapes:
                for rows in SIZES:
                    write(command, shape, rows, file)
                    results.setdefault(command, {}).setdefault(shape, {})[rows] = run(command, file)
    return results
