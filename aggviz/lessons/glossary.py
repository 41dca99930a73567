"""Plain words, what they mean, and what the papers call them."""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple


class Entry(NamedTuple):
    term: str
    meaning: str


@cache
def glossary() -> dict[str, Entry]:
    written = json.loads(files("aggviz.lessons").joinpath("glossary.json").read_bytes())
    return {word: Entry(*entry) for word, entry in written.items()}
