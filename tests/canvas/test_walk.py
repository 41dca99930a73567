import re
from itertools import pairwise

import pytest

from aggviz import analyse
from aggviz.canvas.boards.draw import draw_boards
from aggviz.canvas.boards.frames import Scales
from aggviz.canvas.boards.stage import Stage
from aggviz.canvas.view import LAYERS, View
from aggviz.canvas.walk import walk_steps
from aggviz.scene.gallery import gallery
from tests.known import CASES

FLIGHT = {
    "version": 1,
    "dimensions": ["storm", "strike", "delay"],
    "constraints": ["delay <= storm + strike"],
    "features": [[1, 0, 2], [0, 1, 2]],
    "feature_names": ["weather risk", "labour risk"],
    "agents": [{"name": "Ann", "weights": [1, 0], "budget": 1.8}, {"name": "Bo", "weights": [0, 1], "budget": 1.8}],
    "aggregation": {"rule": "intersection"},
    "relations": ["disjunction(storm, strike, delay)"],
}
SCENES = {name: case["scene"] for name, case in CASES.items()} | {f"gallery {n}": s for n, s in gallery().items()}


def sentences(scene):
    return [step.sentence for step in walk_steps(analyse(scene))]


def quote(outputs, relations, **rule):
    return {
        "version": 1,
        "dimensions": list("abc"[: len(outputs[0])]),
        "agents": [{"output": output} for output in outputs],
        "aggregation": {"rule": "addition", **rule},
        "relations": relations,
    }


def test_the_flight_in_six_steps():
    steps = walk_steps(analyse(FLIGHT))
    assert [step.sentence for step in steps] == [
        "Whatever the prompt, the model’s answer must keep to one limit, the wall “delay ≤ storm + strike”.",
        "A prompt can reward only 2 scores: weather risk (storm + 2 × delay) and labour risk (strike + 2 × delay).",
        "Each agent gives the best answer to its prompt: Ann says 0.9 each for storm and delay; Bo says 0.9 each for"
        " strike and delay; both agents are right up against the wall “delay ≤ storm + strike”.",
        "The team keeps only what the agents share, the lowest of each amount (intersection), which gives 0.9 for"
        " delay, and 0 for storm and strike.",
        "This is new, though not necessarily better: the team crosses the wall “delay ≤ storm + strike”, which no"
        " single agent can.",
        "Read as probabilities, the team’s numbers cannot all be right given “delay means storm or strike”; the repair"
        " moves them to the nearest that can: 0.3 each for storm and strike, and 0.6 for delay.",
    ]
    assert [step.objects for step in steps] == [
        ("wall/0",),
        ("feature/0", "feature/1"),
        ("agent/0", "agent/1", "wall/0"),
        ("team",),
        ("team", "wall/0"),
        ("polytope", "team", "repair"),
    ]
    assert ["verdict" in step.hidden for step in steps] == [True] * 4 + [False] * 2


@pytest.mark.parametrize("name", SCENES)
def test_every_scene_is_built_up_in_short_sentences_that_agree_with_the_verdict(name):
    analysis = analyse(SCENES[name])
    steps = walk_steps(analysis)
    boards = {board.name for board in draw_boards(Stage(analysis, View(), Scales.fit(analysis)))}
    assert 2 <= len(steps) <= 6
    assert steps[0].hidden <= set(LAYERS)
    assert steps[-1].hidden == {"reach"}
    assert all(first.hidden > second.hidden for first, second in pairwise(steps))
    for step in steps:
        assert len(step.sentence) <= 300
        assert step.sentence[0].isupper()
        assert step.sentence.endswith(".")
        assert not re.search(r"\d/\d|\. |  |e-1[5-9]", re.sub("“.*?”", "a wall", step.sentence))
        assert step.board in boards
    said = " ".join(step.sentence for step in steps).lower()
    assert ("this is new" in said) == bool(analysis.expanding)
    assert "too close to call" in said or not analysis.close_call


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"agents": [{"output": [1, 0, 1]}, {"output": [0, 1, 1]}]}, "The answers are set by hand"),
        ({"agents": [{"output": [0, 0, 1]}, {"weights": [0, 1]}]}, "agent 1 is beyond the wall"),
        ({"agents": [{"output": [0, 0, 1]}, {"weights": [0, 1]}]}, "No prompt gets what agent 1 said"),
        ({"agents": [{"weights": [1, 1]}]}, "(the middle of a tie)"),
        ({"agents": [{"weights": [1, 0], "budget": 0}, {"weights": [0, 1]}]}, "the team’s answer is empty"),
        ({"constraints": ["storm + strike + delay <= 0"]}, "leaves only the empty answer"),
        ({"aggregation": {"rule": "addition", "weights": [1, 1]}}, "since no probability is above 1"),
        ({"aggregation": {"rule": "addition", "weights": ["1/3", "2/3"]}}, "the weights 0.333 and 0.667"),
        ({"aggregation": {"rule": "addition"}}, "nothing to repair"),
        ({"aggregation": {"rule": "maximum"}}, "the highest of each amount"),
        ({"aggregation": {"rule": "point", "point": [0.25, 0.25, 0.500000002]}}, "too close to call"),
    ],
)
def test_degenerate_scenes_are_told_as_they_are(changes, words):
    assert words in " ".join(sentences(FLIGHT | changes))


def test_pinned_answers_are_not_called_best():
    assert "best" not in " ".join(sentences(FLIGHT | {"agents": [{"output": [1, 0, 1]}, {"output": [0, 1, 1]}]}))


def test_steps_that_would_show_nothing_are_skipped():
    bare = walk_steps(analyse(FLIGHT | {"constraints": None, "relations": None}))
    assert [step.title for step in bare] == [
        "What prompts see",
        "What each agent says",
        "The team’s answer",
        "Is it new?",
    ]
    assert len(sentences(quote([[0.5, 0.5]], None))) == 2


def test_a_local_repair_is_not_passed_off_as_a_fit():
    last = sentences(quote([[0.9, 0.9]], ["negation(a, b)"], rule="owner", owners=[0, 0]))[-1]
    assert last.endswith("cannot all be right; they fit once each agent repairs its own part: 0.5 each for a and b.")


def test_two_hundred_agents_and_dimensions_stay_short():
    names = [f"question number {i} of a long survey, with a long name" for i in range(200)]
    scene = quote([[(i + k) % 7 / 10 for i in range(200)] for k in range(200)], None, rule="median")
    relations = ["partition(" + ", ".join(f'"{name}"' for name in names) + ")"]
    assert max(map(len, sentences(scene | {"dimensions": names, "relations": relations}))) <= 260
