"""Several tables as one, in which each file is a model."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import TypeVar

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals

from aggviz.errors import InputError, within
from aggviz.tables.schema import MAX_ROWS, TOO_LONG, Table
from aggviz.text import quoted

Source = TypeVar("Source")
MOST_FILES = 20


def model_names(paths: Sequence[str]) -> list[str]:
    """Each file's name without its ending, or its folder's where that is what tells the files apart."""
    files = list(map(PurePath, paths))
    stems, folders = [file.stem for file in files], [file.parent.name for file in files]
    # lm-evaluation-harness names the folder after the model, and the file after the task and the time.
    stems_fail = len(set(stems)) < len(stems) or all(stem.startswith("samples_") for stem in stems)
    if stems_fail and all(folders) and len(set(folders)) == len(folders):
        return folders
    return [f"{stem} ({at + 1})" if stems.count(stem) > 1 else stem for at, stem in enumerate(stems)]


def read_as_models(sources: Mapping[str, Source], read: Callable[[Source], Table]) -> Table:
    """From each source by its name, which any error in it gives."""
    if not 1 <= len(sources) <= MOST_FILES:
        raise InputError(f"Give from 1 to {MOST_FILES} files to compare.")
    tables = {}
    for name, source in sources.items():
        with within(name, ", "):
            tables[name] = read(source)
    return _as_models(tables)


def _as_models(tables: Mapping[str, Table]) -> Table:
    """A file's own `model` column stands. The file's name serves without one, or tells two alike apart."""
    (first_name, first), *others = tables.items()
    if sum(len(table.frame) for table in tables.values()) > MAX_ROWS:
        raise InputError(TOO_LONG)
    for name, table in others:
        pair = f"{quoted(first_name)} and {quoted(name)}"
        if unshared := sorted(set(first.frame.columns).symmetric_difference(table.frame.columns) - {"model"}):
            raise InputError(f"Only one of {pair} has the column {quoted(unshared[0])}. Leave it out, or add it.")
        if (first.frame["truth"].dtype == "category") != (table.frame["truth"].dtype == "category"):
            raise InputError(f"The truths are numbers in only one of {pair}. Choose the kind of answer.")
    uses = Counter(model for name, table in tables.items() for model in _models(name, table).categories)
    frames = []
    for name, table in tables.items():
        models = _models(name, table)
        names = {model: f"{model} ({name})" for model in models.categories if uses[model] > 1}
        rows = (table.frame.index.astype("str") + f" of {name}").rename(first.frame.index.name)
        frames.append(table.frame.assign(model=models.rename_categories(names)).set_axis(rows))
    columns = {name: _joined([frame[name] for frame in frames]) for name in frames[0]}
    frame = pd.DataFrame(columns, index=frames[0].index.append([frame.index for frame in frames[1:]]))
    warnings = [f"In {name}: {warning}" for name, table in tables.items() for warning in table.warnings]
    return replace(first, frame=frame, warnings=tuple(warnings))


def _models(name: str, table: Table) -> pd.Categorical:
    if "model" in table.frame:
        return pd.Categorical(table.frame["model"])
    return pd.Categorical.from_codes(np.zeros(len(table.frame), dtype=int), pd.Index([name], dtype="str"))


def _joined(columns: Sequence[pd.Series]) -> object:
    return union_categoricals(list(columns)) if columns[0].dtype == "category" else np.concatenate(columns)
