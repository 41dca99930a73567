"""Small tables of raw lists, and what their studies hold."""

import pandas as pd

from aggviz import study_measured


def lists(rows):
    """Rows of `list,run,item,topics`, with ` / ` between them."""
    return pd.DataFrame([row.split(",", 3) for row in rows.split(" / ")], columns=["list", "run", "item", "topics"])


def aggregates(table, **options):
    return study_measured(table, **options).to_dict()["aggregates"]


def row_of(study, label):
    frame = study.to_frame()
    return frame[frame["label"] == label].iloc[0]
