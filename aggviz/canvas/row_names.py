"""Lasting names for the entries of a scene's lists, so that text typed for one never lands on its neighbour."""

import zlib
from difflib import SequenceMatcher
from itertools import count, pairwise

from aggviz.scene.scene import Scene

_LISTS = ("dimensions", "constraints", "features", "agents", "relations", "parameters")
# In a path, the number after each of these counts through that list.
_COUNTED = {name: name for name in _LISTS} | {"feature_names": "features"}
_COUNTED |= dict.fromkeys(("output", "point", "owners"), "dimensions")


class RowNames:
    """An entry is named after what it first held, and keeps that name while it is edited and others come and go."""

    def __init__(self) -> None:
        self._entries: dict[str, list[object]] = {field: [] for field in _LISTS}
        self._names: dict[str, list[str]] = {field: [] for field in _LISTS}
        # Every drawing asks for the same few hundred.
        self._keys: dict[str, str] = {}

    @classmethod
    def first_key(cls, scene: Scene, path: str) -> str:
        """The key of a path, where this scene was the first to be followed."""
        rows = cls()
        rows.follow(scene)
        return rows.key(path)

    def follow(self, scene: Scene) -> None:
        for field in _LISTS:
            entries = list(getattr(scene, field) or ())
            if len(entries) != len(self._entries[field]):
                self._names[field] = self._matched(field, entries)
                self._keys.clear()
            self._entries[field] = entries

    def drop(self, field: str, index: int) -> None:
        """Of two equal entries, `follow` could not tell which has gone."""
        del self._entries[field][index], self._names[field][index]
        self._keys.clear()

    def key(self, path: str) -> str:
        """The path, with names in place of its positions."""
        if path not in self._keys:
            self._keys[path] = "/".join(
                self._names[_COUNTED[before]][int(part)] if part.isdecimal() and before in _COUNTED else part
                for before, part in pairwise(["", *path.split("/")])
            )
        return self._keys[path]

    def _matched(self, field: str, entries: list[object]) -> list[str]:
        kept: dict[int, str] = {}
        for old, new, size in SequenceMatcher(None, self._entries[field], entries, False).get_matching_blocks():
            kept |= {new + step: self._names[field][old + step] for step in range(size)}
        taken = set(self._names[field])
        for index, entry in enumerate(entries):
            if index not in kept:
                stem = zlib.crc32(repr(entry).encode())
                kept[index] = next(name for n in count(stem) if (name := f"{n:x}") not in taken)
                taken.add(kept[index])
        return [kept[index] for index in range(len(entries))]
