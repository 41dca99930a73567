import random
from fractions import Fraction

import pytest

from aggviz import example
from aggviz.canvas.layouts import QUOTE
from aggviz.canvas.messages import fingerprint
from aggviz.scene.gallery import gallery
from tests.canvas.helpers import drag
from tests.canvas.screens import User, text_of
from tests.known import AWKWARD_NAMES, awkward_scene

THREE_WALLS = example("blank-3d").set("constraints", ["x <= 2 y", "y <= 2 z", "z <= 2 x"])


def test_the_first_screen_lists_every_answer_as_numbers():
    user = User("late-flight")
    assert user.value("Wall 1") == "delay ≤ storm + strike"
    assert user.numbers("agent/0") == ["0.9", "0", "0.9"]
    assert user.numbers("agent/1") == ["0", "0.9", "0.9"]
    assert user.numbers("team") == ["0", "0", "0.9"]
    assert user.numbers("repair") == ["0.3", "0.3", "0.6"]
    assert user.words("answer").startswith(
        "Together, the agents say 0.9 for delay, and 0 for storm and strike. As prob"
    )
    user.use("Rule", "maximum")
    assert user.words("answer") == "Together, the agents say 0.9 each for storm, strike and delay."
    assert user.numbers("team") == ["0.9", "0.9", "0.9"]


def test_retyping_one_amount_pins_the_agent_and_keeps_the_others_exact():
    user = User(example("late-flight").set("agents/0/budget", "2/17"))
    user.use("Budget of agent 2", "2/3")
    assert user.numbers("agent/1") == ["0", "0.333", "0.333"]
    user.use("weather agent: strike", "1/4")
    assert user.scene.get("agents/0") == {"name": "weather agent", "output": ["1/17", "1/4", "1/17"]}
    user.use("Reward of agent 1", "linear")
    assert user.scene.agents[0].budget == "2/17"


def test_retyping_a_long_output_keeps_the_amounts_that_were_only_rounded():
    scene = {"version": 1, "dimensions": list("abcde"), "agents": [{"output": ["1/17"] * 5}]}
    user = User(scene | {"aggregation": {"rule": "maximum"}})
    user.use("Team: all amounts", user.value("Team: all amounts").replace("0.0588", "50%", 1))
    assert user.scene.aggregation.rule == "point"
    assert user.workspace.analysis.team_output == (Fraction(1, 2), *[Fraction(1, 17)] * 4)


@pytest.mark.parametrize(
    ("typed", "wall"),
    [
        (r"z \le \frac{1}{2} x", (-1, 0, 2)),
        ("z =< ½ x", (-1, 0, 2)),
        ("z ≤ 50% x", (-1, 0, 2)),
        (r"z \le 0.5\,x", (-1, 0, 2)),
        ("-1, 0, 2", (-1, 0, 2)),
    ],
)
def test_a_wall_may_be_pasted(typed, wall):
    user = User("blank-3d")
    user.use("New wall", typed)
    (found,) = user.workspace.analysis.resolved.walls
    assert tuple(value / -found[0] for value in found) == wall


def test_a_typo_outlasts_a_renaming_a_drag_and_the_removal_of_another_wall():
    user = User(THREE_WALLS)
    user.use("Wall 2", "y <= 2 zz")
    user.use("New wall", "x <= wy")
    user.use("Dimension 2", "why")
    drag(user.workspace, "triangle", "walls/0/1", (0, 0), (300, 200))
    user.use("Remove wall 1")
    assert (user.value("Wall 1"), user.value("Wall to mend")) == ("y <= 2 zz", "x <= wy")
    assert user.value("Wall 2") == "z ≤ 2 x"
    assert len(user.faults()) == 2
    user.use("Discard")
    assert "why" in user.value("Wall 1")


def test_text_that_another_edit_has_cured_can_be_applied():
    user = User()
    user.use("Budget of agent 1", "2q")
    assert "Unknown name q" in user.faults()[0]
    user.use("+ Parameter")
    assert user.faults() == ["This works now."]
    user.use("Apply it")
    assert (user.scene.agents[0].budget, user.faults()) == ("2q", [])


def test_refused_text_does_not_pass_to_an_equal_agent():
    user = User(example().set("agents/1", example().get("agents/0")))
    user.use("Budget of agent 1", "1,5")
    user.use("Remove agent 1")
    assert (user.value("Budget of agent 1"), user.faults()) == ("2", [])


def test_messages_made_before_an_answer_reach_the_rows_that_they_were_made_for():
    user = User(THREE_WALLS)
    removal = user.message("Remove wall 1")
    user.deliver(removal, removal, user.message("Wall 3", "z <= 5 x"), user.message("Flip wall 3"))
    assert user.scene.constraints == ("y <= 2 z", "z >= 5 x")


def test_text_for_a_row_that_has_gone_is_shown_and_lands_nowhere():
    user = User(THREE_WALLS)
    user.deliver(user.message("Remove wall 1"), user.message("Wall 1", "x <= 9 y"))
    assert user.scene.constraints == THREE_WALLS.constraints[1:]
    user.use("Title", "Mine")
    assert "“x <= 9 y”" in user.faults()[0]
    user.use("Dismiss")
    assert user.faults() == []


def test_each_new_wall_that_is_wrong_waits_in_a_row_of_its_own():
    user = User("blank-3d")
    for text in ("xx <= y", "y <= 2 z", "z <="):
        user.use("New wall", text)
    assert (user.value("New wall"), len(user.faults())) == ("", 2)
    user.use("Wall to mend", "x <= y")
    assert user.scene.constraints == ("y <= 2 z", "x <= y")
    assert user.value("Wall to mend") == "z <="


def test_all_that_was_typed_during_a_restart_arrives_even_in_a_fold():
    user = User(THREE_WALLS)
    user.use("Wall 3", "z <= 3 x")
    user.use("Name of agent 1", "first")
    edits = [
        ("Remove wall 1", None),
        ("Wall 3", "z <= 4 x"),
        ("first: x", "1"),
        ("first: y", "2"),
        ("Dimension 2", "w"),
    ]
    waiting = [user.message(*edit) for edit in edits]
    restarted = User(user.scene)
    restarted.workspace.unfolded.clear()
    restarted.deliver(*waiting)
    user.deliver(*waiting)
    assert restarted.scene == user.scene
    assert user.scene.constraints == ("w <= 2 z", "z <= 4 x")
    assert user.scene.agents[0].output[:2] == (1, 2)
    assert restarted.workspace.unfolded == {"Dimensions"}


def test_a_message_reaches_its_row_after_a_restart_but_never_twice():
    user = User(THREE_WALLS)
    user.use("Wall 2", "y <= 3 z")
    sent = {"base": fingerprint(user.workspace)}
    edit, addition = user.message("Wall 2", "y <= 4 z") | sent, user.message("Add an agent") | sent
    restarted = User(user.scene)
    restarted.deliver(edit, addition)
    assert restarted.scene == user.scene.set("constraints/1", "y <= 4 z")


def test_a_refused_button_says_why_once():
    user = User("parameters")
    user.use("Remove parameter q")
    assert "still in use" in user.faults()[0]
    user.use("Title", "Mine")
    assert user.faults() == []


def test_a_relation_is_picked_in_order():
    user = User("blank-quote", QUOTE)
    user.use("Pick a relation", "implies")
    user.use("B", True)
    user.use("Add this relation")
    assert user.faults()
    user.use("A", True)
    user.use("Add this relation")
    assert user.scene.relations == ("implies(B, A)",)


def test_a_long_list_is_edited_ten_rows_at_a_time():
    scene = {"version": 1, "dimensions": ["a"], "agents": [{"output": [0]}] * 25, "aggregation": {"rule": "maximum"}}
    user = User(scene)
    user.use("Agents shown", "20")
    user.use("agent 25: a", "0.5")
    assert user.workspace.analysis.team_output == (Fraction(1, 2),)
    for _ in range(5):
        user.use("Remove agent 21")
    assert user.value("agent 11: a") == "0"


@pytest.mark.parametrize(
    ("text", "saved"), [("60%", 0.6), ("33.3 %", 0.333), ("100%", 1), ("7％", 0.07), ("1/3", "1/3")]
)
def test_a_percentage_is_saved_as_its_exact_decimal(text, saved):
    user = User("two-parties", QUOTE)
    user.use("left expert: right wins", text)
    assert (user.scene.agents[0].output, user.faults()) == ((0.6, saved), [])


@pytest.mark.parametrize("text", ["60", "1.01", "120%", "3/2", "-5%", "1/3%", "5%%", "%", "", "0,5"])
def test_what_is_no_probability_is_refused(text):
    user = User("two-parties", QUOTE)
    user.use("left expert: right wins", text)
    assert user.scene == example("two-parties")
    assert user.value("left expert: right wins") == text
    (fault,) = user.faults()
    assert ("is not between 0 and 1" in fault) == (text in ("60", "1.01", "120%", "3/2"))


def test_a_wall_drawn_on_the_board_joins_the_list_while_it_is_held():
    user = User("blank-3d")
    move = {"kind": "drag", "board": "triangle", "handle": "draw", "start": (150, 200), "to": (300, 200)}
    sent = user.move(move | {"snap": True, "gesture": 1})
    assert "≤" in sent.find(".//*[@aria-label='Wall 1']").get("value")


def test_names_stay_text():
    user = User(awkward_scene())
    user.use("New wall", AWKWARD_NAMES[0])
    assert user.page.find(".//script") is None
    assert [user.value(f"Dimension {index}") for index in (1, 2, 3)] == AWKWARD_NAMES
    assert user.value("Wall to mend") == AWKWARD_NAMES[0]


def test_any_use_of_the_controls_leaves_a_screen_with_distinct_controls():
    rng = random.Random(12)
    texts = ["", "0", "2", "1/3", "x", "q", "1, 2", "1, 0, 1", "x <= y", "-1", "1e400", "<b>", "50%", "x -> y"]
    for name in gallery():
        user = User(name)
        for _ in range(6):
            controls = [each for each in user.page.iterfind(".//*[@data-control]") if each.get("type") != "file"]
            assert len({each.get("data-control") for each in controls}) == len(controls)
            control = rng.choice([each for each in controls if each.get("data-control") != "examples"])
            values = {"text": texts, "checkbox": [True, False], "button": [None]}
            value = rng.choice(values.get(control.get("type")) or [option.get("value") for option in control])
            key, place = control.get("data-control"), control.get("data-place")
            user.deliver({"kind": "control", "key": key, "place": place, "value": value, "seen": ""})
        assert text_of(user.page.find(".//*[@class='sentence']"))
