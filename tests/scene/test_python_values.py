"""A scene built in Python, from the numbers that Python programs hold."""

import json
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from aggviz import InputError, Scene, analyse, example
from aggviz.lessons.files import read_lesson
from aggviz.scene.files import read_scene, write_scene
from aggviz.scene.gallery import gallery

PLAIN = {
    "version": 1,
    "dimensions": ["a", "b", "c"],
    "constraints": [[-1, -1, 1]],
    "features": [[1.0, 0.0, 0.1], [0.0, 1.0, 0.1]],
    "agents": [{"weights": [1, 0], "budget": 2}, {"output": [0, "1/3", 0.25]}],
    "aggregation": {"rule": "owner", "owners": [0, 1, 1]},
    "parameters": {"q": "2/3", "r": {"value": 0.5, "max": 3}},
    "goal": [0.5, 0.25, 0.0],
}


def test_fractions_and_arrays_give_the_scene_that_plain_numbers_give():
    scene = Scene(
        version=np.int64(1),
        dimensions=np.array(["a", "b", "c"]),
        constraints=np.array([[-1, -1, 1]]),
        features=np.array([[1, 0, 0.1], [0, 1, 0.1]], dtype=np.float32),
        agents=[
            {"weights": np.array([1, 0], dtype=np.uint8), "budget": np.array(2)},
            {"output": (Fraction(0), Fraction(1, 3), Fraction(1, 4))},
        ],
        aggregation={"rule": "owner", "owners": np.array([0, 1, 1])},
        parameters={"q": Fraction(2, 3), "r": {"value": np.float64(0.5), "max": np.int32(3)}},
        goal=pd.Series([0.5, 0.25, 0]),
    )
    assert scene == Scene.from_dict(PLAIN)
    assert read_scene(write_scene(scene)) == scene


@pytest.mark.parametrize("name", [name for name, scene in gallery().items() if scene.features])
def test_an_analysis_own_numbers_go_back_into_a_scene(name):
    analysis = analyse(example(name))
    pinned = analysis.scene.set("agents", [{"output": agent.output} for agent in analysis.agents])
    again = analyse(pinned.set("goal", analysis.aggregate.output))
    assert again.rung == analysis.rung
    assert again.aggregate.output == analysis.aggregate.output


def test_a_repair_goes_back_into_a_scene():
    repaired = analyse(example()).coherence.repaired
    assert analyse(example().set("aggregation", {"rule": "point", "point": repaired})).coherence.coherent


def test_a_decimal_is_exact():
    assert analyse(example().set("agents/0", {"output": [Decimal("0.1"), 0, 0]})).agents[0].output[0] == Fraction(1, 10)


@pytest.mark.parametrize(
    "value",
    [
        np.True_,
        1j,
        np.complex128(1),
        np.float32("nan"),
        np.float16("inf"),
        np.timedelta64(1, "D"),
        np.array([1, 2]),
        Fraction(1, 10**400),
        Fraction(10**400, 3),
        Fraction(-1, 3),
        Decimal("NaN"),
        pytest.param(10**5000, id="5000 digits"),
        object(),
    ],
)
def test_a_value_that_is_no_usable_number_is_refused_with_its_path(value):
    with pytest.raises(InputError) as caught:
        analyse(example().set("features/0/2", value))
    assert caught.value.place == "features/0/2"


@pytest.mark.parametrize(
    ("make", "place"),
    [
        (lambda: Scene(), "version"),
        (lambda: Scene(PLAIN), ""),
        (lambda: Scene(**PLAIN, titel="x"), "titel"),
        (lambda: Scene(**PLAIN | {"agents": [{"weights": 3}]}), "agents/0/weights"),
        (lambda: Scene(**PLAIN | {"constraints": np.zeros((1, 1, 3))}), "constraints/0"),
        (lambda: Scene(**PLAIN | {"goal": np.array(1)}), "goal"),
        (lambda: Scene.from_dict(PLAIN | {3: 4}), "3"),
        (lambda: Scene.from_dict(PLAIN | {"self": 4}), "self"),
    ],
)
def test_the_constructor_raises_our_error(make, place):
    with pytest.raises(InputError) as caught:
        make()
    assert caught.value.place == place


def test_a_scene_inside_a_lesson_still_knows_the_lessons_fields():
    lesson = {"version": 1, "title": "t", "steps": [{"title": "s", "scene": PLAIN | {"task": {}}}]}
    with pytest.raises(InputError, match="scene/task: The field “task” does not belong here"):
        read_lesson(json.dumps(lesson))
