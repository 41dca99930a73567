"""Damaged input gives a result or our own error. Set FUZZ_ROUNDS to go on for longer."""

import base64
import json
import os
import random
import re
import zlib
from collections import Counter

import pytest

from aggviz import InputError, Scene, example
from aggviz.analysis.as_json import check_json
from aggviz.canvas.export import report_html
from aggviz.canvas.view import QUERY_KEYS, View
from aggviz.canvas.workspace import Workspace
from aggviz.notation.writing import read_list
from aggviz.scene.files import read_scene, write_scene
from aggviz.scene.gallery import gallery
from aggviz.scene.links import pack, unpack

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 200))
NUMBERS = [0, 1, 2, 0.5, -0.0, 1e-100, 1e-30, 1e-9, 1e9, 1e30, 1e100, "1/3", "1e-99", 0.30000000000000004, 999, 10**30]
JUNK = [None, True, -1, 5e-324, 1e308, 10**400, float("nan"), "", " ", "q", "1/0", "\ud800", "\0", "٣", [], {}, [[]]]
PIECES = [*'abc()+-*/,."\\ =<>≤%^\n\0é²', "<=", ">=", " a", " b", " c", "q", "2", "0", "1e9", "1e-99", "9" * 60]
LOGIC = [*'abc()," ', "not ", " and ", " or ", "->", "<->", "partition(", "same(a, b)", "implies(", "a, b)", "c)"]
LETTERED = {**example().to_dict(), "dimensions": [*"abc"], "constraints": [], "relations": [], "parameters": {"q": 2}}


def entries(holder):
    pairs = holder.items() if isinstance(holder, dict) else enumerate(holder)
    for key, value in pairs:
        yield holder, key
        if isinstance(value, dict | list):
            yield from entries(value)


def any_scene(rng):
    return rng.choice(list(gallery().values()))


def with_odd_entries(rng):
    written = any_scene(rng).to_dict()
    for _ in range(rng.randint(1, 2)):
        holder, key = rng.choice(list(entries(written)))
        other, place = rng.choice(list(entries(written)))
        holder[key] = json.loads(json.dumps(rng.choice([rng.choice(JUNK), rng.choice(NUMBERS), other[place]])))
        if rng.random() < 0.2:
            del holder[key]
    return read_scene(json.dumps(written))


def with_extreme_numbers(rng):
    written = any_scene(rng).to_dict()
    numbers = [(h, k) for h, k in entries(written) if isinstance(h[k], int | float) and k != "version"]
    for holder, key in rng.sample(numbers, rng.randint(1, 4)):
        holder[key] = rng.choice(NUMBERS)
    return Scene.from_dict(written)


def phrase(rng, pieces):
    return "".join(rng.choices(pieces, k=rng.randint(1, 4)))


def with_typed_wall(rng):
    sides = [rng.choice(["a", "b + c", "2a", phrase(rng, PIECES)]) for _ in range(2)]
    return Scene.from_dict(LETTERED | {"constraints": [rng.choice(["<=", "=", ""]).join(sides)]})


def with_typed_numbers(rng):
    return Scene.from_dict(LETTERED).set("features/0", read_list(f"1, {phrase(rng, PIECES)}, 2"))


def with_typed_relations(rng):
    return Scene.from_dict(LETTERED | {"relations": [phrase(rng, LOGIC), rng.choice(["not a", "a <-> not b"])]})


def damaged(rng, content):
    start = rng.randrange(len(content))
    patch = rng.choice([b"", rng.randbytes(2), rng.choice(PIECES).encode(), content[start - 9 : start]])
    return content[:start] + patch + content[start + rng.choice([0, 1, 1, 5, 10_000]) :]


def from_damaged_file(rng):
    return read_scene(damaged(rng, write_scene(any_scene(rng)).encode(rng.choice(["utf-8", "utf-16"]))))


def from_damaged_link(rng):
    scene = any_scene(rng)
    repacked = base64.urlsafe_b64encode(zlib.compress(damaged(rng, scene.compact_json.encode())))
    return unpack(rng.choice([repacked, damaged(rng, pack(scene).encode())]).decode(errors="replace"))


@pytest.mark.parametrize(
    "make",
    [
        with_odd_entries,
        with_extreme_numbers,
        with_typed_wall,
        with_typed_numbers,
        with_typed_relations,
        from_damaged_file,
        from_damaged_link,
    ],
)
def test_any_scene_is_refused_or_analysed_drawn_and_saved(make):
    outcomes = Counter()
    for seed in range(ROUNDS):
        rng = random.Random(seed)
        query = {rng.choice(QUERY_KEYS): ",".join(map(str, rng.choices([*NUMBERS, *JUNK], k=rng.randint(1, 2))))}
        try:
            workspace = Workspace(make(rng))
        except InputError as error:
            assert error.cause.endswith((".", "?", "…")), seed
            outcomes["refused"] += 1
            continue
        outcomes["accepted"] += 1
        json.dumps(check_json(workspace.analysis), allow_nan=False)
        view = View.from_query(query) if seed % 2 else View(hidden=frozenset())
        report = report_html(workspace.analysis, view)
        assert not re.search(r"\b(nan|inf)\b", report.partition("<main")[2].partition("<pre")[0]), seed
        assert read_scene(report.encode()) == unpack(pack(workspace.scene)) == workspace.scene, seed
    assert outcomes.keys() == {"refused", "accepted"}
