"""What a sweep says of its bounds, read back from its words, against `analyse`."""

import os
import re
from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest

from aggviz import InputError, analyse, example, sweep
from aggviz.scene.gallery import gallery
from aggviz.whatif.quantities import Quantities
from aggviz.whatif.sweep_charts import clickable
from aggviz.whatif.sweep_regions import regions
from aggviz.whatif.sweep_words import headline, summary

ROUNDS = int(os.environ.get("SWEEP_ROUNDS", "1"))
RIGHT_WINS = "agents/1/output/1"


def said(found):
    return [(region.sample.verdict, region.note.split(". ")[0]) for region in regions(found)]


def bounds(words):
    """Each end as (value, whether it is included)."""
    words = words.replace("−", "-")
    if point := re.fullmatch(r"\w+ = (\S+)", words):
        return (Fraction(point[1]), True), (Fraction(point[1]), True)
    low, left, right, high = re.fullmatch(r"(\S+) ([<≤]) \w+ ([<≤]) (\S+)", words).groups()
    assert Fraction(low) < Fraction(high), words
    return (Fraction(low), left == "≤"), (Fraction(high), right == "≤")


def verdict_at(found, value):
    try:
        analysis = analyse(found.scene_at(value))
        coherence = analysis.coherence
    except InputError:
        return "invalid"
    if found.by:
        return "coherent" if coherence.coherent else "not coherent"
    return analysis.rung


def check_against_analyse(found):
    parts = [(verdict, *bounds(words)) for verdict, words in said(found)]
    context = (found, said(found))
    assert found.complete, context
    assert (parts[0][1], parts[-1][2]) == ((found.axes[0].values[0], True), (found.axes[0].values[-1], True))
    for (_, _, (end, closed)), (_, (start, next_closed), _) in pairwise(parts):
        assert (end, closed) == (start, not next_closed), context
    for stretch, (verdict, low, high) in zip(found.stretches, parts, strict=True):
        assert ((stretch.low, stretch.includes_low), (stretch.high, stretch.includes_high)) == (low, high)
        for value, included in (low, high):
            assert (verdict_at(found, value) == verdict) == included, (value, context)
        assert verdict_at(found, (low[0] + high[0]) / 2) == verdict, context


@pytest.mark.parametrize("name", gallery())
def test_every_bound_agrees_with_analyse_at_any_width(name):
    random, scene = Random(name), example(name)
    paths = list(Quantities(scene).by_path)
    for _ in range(ROUNDS):
        by = random.choice([None, "coherent"]) if scene.relations else None
        for path in random.sample(paths, 3):
            usual = sweep(scene, path, steps=7, by=by)
            if len(usual.stretches) > 1:
                break
        check_against_analyse(usual)
        for exponents in ((-16, -9), (-8, -1), (1, 30)):
            change, width = random.choice(usual.stretches[1:] or usual.stretches).low, 10 ** random.uniform(*exponents)
            below, above = (Fraction(f"{width * random.uniform(0.1, 1):.2g}") for _ in range(2))
            found = sweep(scene, (path, change - below, change + above), steps=random.randint(2, 12), by=by)
            check_against_analyse(found)
            if width > 1e-6:
                assert change in [end for part in found.stretches for end in (part.low, part.high)], said(found)


@pytest.mark.parametrize("half", [0.05, 1e-3, 1e-5, 1e-7, 0.4, 1e3, 1e12, 1e90])
def test_two_parties_fit_at_one_value(half):
    found = sweep(example("two-parties"), (RIGHT_WINS, 0.4 - half, 0.4 + half))
    assert headline(found).endswith("(coherent) for value = 0.4.")
    check_against_analyse(found)


def test_a_range_as_narrow_as_the_tolerance_shows_where_explore_lets_it_pass():
    found = sweep(example("two-parties"), (RIGHT_WINS, "0.39999999", "0.40000001"))
    check_against_analyse(found)
    assert float(found.stretches[1].high - found.stretches[1].low) == pytest.approx(2 * 2**0.5 * 1e-9, rel=1e-3)
    assert len({summary(found, reading)[0] for reading in clickable(found)}) == len(clickable(found))


@pytest.mark.parametrize("worth", ["0.63712", "0.123456789", "1234/3001", "0.999999999"])
def test_a_change_at_a_long_number_is_exact_and_open_on_the_right_side(worth):
    found = sweep(example("parameters").set("features/0/2", worth), ("features/1/2", 0, 1), steps=5)
    (new,) = [words for verdict, words in said(found) if verdict == "expanding"]
    assert bounds(new) == ((1 - Fraction(worth), False), (1, True))


def test_a_wide_range_finds_the_changes_that_the_usual_one_does():
    scene, path = example("binding-by-addition"), "constraints/1/1"
    usual, wide = (sweep(scene, (path, 0, high), steps=9).stretches for high in (8, 1e15))
    assert len(usual) == 4
    assert [(part.verdict, part.low) for part in wide[:4]] == [(part.verdict, part.low) for part in usual]


@pytest.mark.parametrize(
    ("by", "path", "value"),
    [
        ("not dutch_book", "agents/0/output/0", "0.363"),
        ("agents_coherent", "agents/1/output/0", "0.363"),
        ("goal_reached", "agents/0/output/0", "0.217"),
    ],
)
def test_other_conditions_that_hold_at_one_value_are_said_so(by, path, value):
    scene = example("two-parties").set("agents/1/output", [0.5, 0.637]).set("goal", [0.217, 0.637])
    assert (by, f"value = {value}") in said(sweep(scene, path, by=by))
