"""A cell of several topics: `a; b`, `a, b`, or a list as JSON, Python or NumPy writes it."""

import json
import re
from itertools import chain

import numpy as np

from aggviz.measured.lists.spelling import one_spelling
from aggviz.tables.cells import Cells, tidy
from aggviz.tables.faults import Faults
from aggviz.tables.written_lists import LIST_START, list_items

_UNREADABLE = 'is not a list of topics. Write a; b, or ["a", "b"].'


def as_json_lists(cells: Cells) -> Cells:
    """Each cell as a sorted JSON list of its topics. An empty cell stays empty, since it may only be unlabelled."""
    plain = [text for text in cells.text if not LIST_START.match(text)]
    # Where semicolons or bars separate the topics, a comma is part of a name.
    separator = r"[;|\r\n]" if any(";" in text or "|" in text for text in plain) else r"[,\r\n]"
    read = [[] if blank else _names(text, separator) for text, blank in zip(cells.text, cells.blank, strict=True)]
    faults = Faults()
    cells.fault(np.array([names is None for names in read]), lambda cell: f"{cell} {_UNREADABLE}", faults)
    faults.raise_any()
    topics = [[name for name in map(tidy, names or ()) if name] for names in read]
    spelling = one_spelling(chain.from_iterable(topics))
    written = (json.dumps(sorted({spelling[name] for name in names}), ensure_ascii=False) for names in topics)
    return cells.rewritten([new if old else "" for old, new in zip(cells.text, written, strict=True)])


def _names(text: str, separator: str) -> list[str] | None:
    """None for what starts as a list, and is not one."""
    return list_items(text) if LIST_START.match(text) else re.split(separator, text)
