from fractions import Fraction
from itertools import islice, product
from math import sqrt

import numpy as np
import pytest

from aggviz import InputError, Scene, analyse, example, sweep
from aggviz.scene.gallery import gallery
from aggviz.tables.writer import write_csv
from aggviz.whatif import sweeps
from aggviz.whatif.quantities import Quantities
from aggviz.whatif.sweep_charts import clickable, sweep_chart
from aggviz.whatif.sweep_regions import regions
from aggviz.whatif.sweep_words import headline
from tests.known import awkward_scene
from tests.whatif.oracle import random_scene

OVERLAP = {
    "version": 1,
    "dimensions": ["a", "b", "c"],
    "features": [[1, 0, "q"], [0, 1, "q"]],
    "agents": [{"weights": [1, 0]}, {"weights": [0, 1]}],
    "aggregation": {"rule": "addition"},
    "parameters": {"q": 0.75},
}


def ranges(found, verdict):
    return [(s.low, s.includes_low, s.high, s.includes_high) for s in found.stretches if s.verdict == verdict]


@pytest.mark.parametrize(("low", "high", "steps"), [(0, 1.5, None), (0.013, 1.377, 7), (0, 1000, 2), ("1/7", 3, 50)])
def test_overlap_expands_above_one_half_and_up_to_one_on_any_grid(low, high, steps):
    found = sweep(OVERLAP, ("q", low, high), steps=steps)
    assert ranges(found, "expanding") == [(Fraction(1, 2), False, 1, True)]
    assert found.complete
    assert headline(found).endswith("for 1/2 < q ≤ 1.")


def test_efficiency_and_residual_follow_their_formulas():
    frame = sweep(OVERLAP, ("q", 0.1, 0.9), steps=9).to_frame()
    assert frame["efficiency"].tolist() == pytest.approx(np.minimum(1, 1 / (2 * frame["parameters/q"])).tolist())
    frame = sweep(example("two-parties"), "agents/0/output/0").to_frame()
    assert frame["residual"].tolist() == pytest.approx((abs(frame.iloc[:, 0] - 0.4) / sqrt(2)).tolist(), abs=1e-9)


def test_an_irrational_change_is_placed_to_a_millionth():
    scene = OVERLAP | {"features": [[1, 0, "q * q"], [0, 1, "q * q"]]}
    ((low, *_),) = ranges(sweep(scene, "q"), "expanding")
    assert float(low) == pytest.approx(sqrt(0.5), abs=1e-6)


@pytest.mark.parametrize("other", ["0.637", "0.6371", "1/7"])
def test_coherence_at_one_value_between_two_steps_is_found(other):
    found = sweep(example("two-parties").set("agents/1/output", [f"1 - {other}", other]), "agents/0/output/0")
    value = 1 - Fraction(other)
    assert ranges(found, "coherent") == [(value, True, value, True)]


def test_elicitability_at_one_value_between_two_steps_is_found():
    scene = {
        "version": 1,
        "dimensions": ["a", "b"],
        "features": [[1, 0.737]],
        "agents": [{"output": [1, 1]}],
        "aggregation": {"rule": "addition"},
    }
    value = Fraction("0.737")
    assert ranges(sweep(scene, "features/0/0"), "no_mechanism") == [(value, True, value, True)]


def covers(stretch, value):
    if value == stretch.low and stretch.includes_low:
        return True
    if value == stretch.high and stretch.includes_high:
        return True
    return stretch.low < value < stretch.high


def test_stretches_from_a_coarse_grid_agree_with_every_simple_value():
    rng, changes = np.random.default_rng(0), 0
    values = sorted({Fraction(top, bottom) for bottom in range(1, 6) for top in range(1, 3 * bottom)})
    scenes = [Scene.from_dict(random_scene(rng, 3)) for _ in range(15)]
    scenes += [scene for scene in gallery().values() if scene.features]
    for scene, path in product(scenes, ("features/0/0", "features/0/1")):
        found = sweep(scene, (path, "0.013", "3.017"), steps=8)
        changes += len(found.stretches) - 1
        for value in values:
            (stretch,) = [each for each in found.stretches if covers(each, value)]
            assert stretch.verdict == analyse(scene.set(path, str(value))).rung, (scene, path, value)
    assert changes >= 20


def test_a_map_matches_its_formula_and_each_cell_opens_its_scene():
    scene = OVERLAP | {"features": [[1, 0, "q"], [0, 1, "r"]], "parameters": {"q": 0.5, "r": 0.5}}
    found = sweep(scene, ("q", 0, 0.9), ("r", 0, 0.8), steps=9)
    assert len(found.readings) == 81
    for reading in clickable(found):
        assert (reading.verdict == "expanding") == (sum(reading.values) > 1)
        assert analyse(found.scene_at(*reading.values)).rung == reading.verdict
    assert sum(len(region.cells) for region in regions(found)) == 81


def test_a_number_inside_a_typed_wall_can_vary():
    found = sweep(example(), "constraints/0/2")
    assert analyse(found.scene_at(3)).outputs[0] == (Fraction(3, 2), 0, Fraction(1, 2))
    assert sweep(example("flat-cone"), "constraints/0/1").scene_at(2).constraints == ("code = 2 tests",)


@pytest.mark.parametrize(
    ("name", "path"),
    [("binding-by-addition", "constraints/1/1"), ("flat-cone", "constraints/0/0"), ("parameters", "q")],
)
def test_the_same_sweep_of_an_opened_scene_gives_the_same_answer(name, path):
    found = sweep(example(name), (path, -1, 8), steps=10)
    opened = [part.sample.values[0] for part in found.stretches if part.verdict != "invalid"]
    for value in [*opened, 0]:
        again = sweep(found.scene_at(value), (path, -1, 8), steps=10)
        assert again.axes[0].quantity.value == value
        assert again.stretches == found.stretches


def test_opening_a_scene_changes_one_number_and_keeps_the_rest_as_written():
    slider = {"value": "1/2", "min": "0.10", "max": "1 + 1"}
    scene = Scene.from_dict(
        OVERLAP | {"constraints": ["c <= q a + b", "a <= 9 b <= 99 c"], "parameters": {"q": slider}}
    )
    quantities = Quantities(scene)
    assert quantities.changed({"constraints/0/1": Fraction(3)}) == scene.set("constraints/0", "c <= q a + 3 b")
    assert quantities.changed({"constraints/1/1": Fraction(0)}) == scene.set("constraints/1", "a <= 0 b <= 99 c")
    assert quantities.changed({"parameters/q": Fraction(1)}) == scene.set("parameters/q/value", 1)
    assert quantities.changed({"parameters/q": Fraction(5)}).get("parameters/q") == slider | {"value": 5, "max": 5}


def test_any_condition_can_be_followed():
    found = sweep(OVERLAP, ("q", 0, 2), by="tie")
    assert ranges(found, "tie") == [(1, True, 1, True)]


def test_values_that_make_no_scene_are_marked():
    found = sweep(OVERLAP, ("q", -1, 0.25))
    assert ranges(found, "invalid") == [(-1, True, 0, False)]
    assert "negative" in found.to_frame()["problem"][0]


@pytest.mark.parametrize("name", gallery())
def test_every_number_of_a_gallery_scene_comes_back_as_it_was(name):
    quantities, before = Quantities(example(name)), analyse(example(name))
    for path, quantity in quantities.by_path.items():
        assert quantity.low <= quantity.value <= quantity.high
        after = analyse(quantities.changed({path: quantity.value}))
        assert (after.team_output, after.rung) == (before.team_output, before.rung)


def test_a_sweep_that_is_stopped_or_capped_says_so_and_can_be_drawn(monkeypatch):
    for varied in (("q",), ("q", "features/0/0")):
        search = sweeps.SweepSearch(Scene.from_dict(OVERLAP), varied, None, None)
        list(islice(search.work, 50))
        found = search.result()
        assert not found.complete
        assert len(sweep_chart(found, regions(found))["data"][0]["x"]) == 50
    monkeypatch.setattr(sweeps, "MOST_REFINEMENTS", 3)
    assert not sweep(OVERLAP, "q").complete


def test_names_stay_text_in_the_chart_and_the_file():
    found = sweep(awkward_scene() | {"parameters": {"=q": 1}}, "=q", "features/0/0", steps=3)
    assert "<script>" not in str(sweep_chart(found, regions(found)))
    assert write_csv(found.to_frame()).decode("utf-8-sig").startswith("parameters/=q,features/0/0,verdict,")


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (["p"], {}, "no number “p”"),
        ([("q", 1, 1)], {}, "smaller number to a larger"),
        ([("q", 0, "lots")], {}, "lots"),
        ([("q", 0, float("inf"))], {}, "finite"),
        ([("q", 0)], {}, "with its range"),
        ([3], {}, "with its range"),
        (["q", "parameters/q"], {}, "same number"),
        (["q"], {"steps": 10**9}, "limit is 2,001"),
        (["q", "features/0/0"], {"steps": 102}, "limit is 101"),
        (["q"], {"by": "expandng"}, "“expanding”"),
        (["q"], {"by": "coherent"}, "relations"),
    ],
)
def test_bad_input_is_named(arguments, options, cause):
    with pytest.raises(InputError, match=cause):
        sweep(OVERLAP, *arguments, **options)
