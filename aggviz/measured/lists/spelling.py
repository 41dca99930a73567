"""Names that differ only in letter case or spacing are one name."""

from collections.abc import Iterable

from aggviz.tables.header import header_key


def one_spelling(names: Iterable[str]) -> dict[str, str]:
    """For each name, the spelling that stands for it: the first in code order, so the order of rows has no say."""
    chosen: dict[str, str] = {}
    return {name: chosen.setdefault(header_key(name), name) for name in sorted(set(names))}
