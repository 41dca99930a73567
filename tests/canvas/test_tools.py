import random
from dataclasses import replace
from itertools import zip_longest
from urllib.parse import parse_qs, urlparse
from xml.etree.ElementTree import tostring

import pytest

from aggviz import example
from aggviz.canvas.layouts import QUOTE
from aggviz.canvas.messages import fingerprint
from aggviz.canvas.page import canvas_html
from aggviz.canvas.view import View
from aggviz.scene.files import read_scene, write_scene
from aggviz.scene.links import unpack
from tests.canvas.helpers import handles
from tests.canvas.screens import User, numbers_in, parsed, text_of
from tests.known import awkward_scene


def test_another_scene_starts_with_the_usual_view_and_no_stale_text():
    user = User()
    user.deliver({"kind": "camera", "camera": [80, 10, 3]})
    user.use("Walls and feasible cone", False)
    user.use("New wall", "nonsense")
    user.use("Walk me through it")
    user.use("Pin as “before”")
    user.choose_example("tied-edge")
    assert (user.scene, user.workspace.view, user.faults()) == (example("tied-edge"), View(), [])
    assert (user.workspace.walk, user.workspace.before) == (None, None)
    user.use("Undo")
    assert user.scene == example()


def test_the_view_can_be_reset_once_it_differs():
    user = User()
    assert user.control("Reset view").get("hidden") == ""
    user.use("Present")
    user.use("Hide all")
    assert user.control("Reset view").get("hidden") is None
    user.use("Reset view")
    assert user.workspace.view == View(presenting=True)


def test_the_walk_keeps_back_the_numbers_that_it_has_not_reached():
    user = User("late-flight")
    user.use("Walk me through it")
    said = []
    for _ in range(5):
        said.append([user.numbers(name)[2] for name in ("agent/0", "team", "repair")])
        user.use("Next ›")
    assert said[1:] == [["?", "?", "?"], ["0.9", "?", "?"], ["0.9", "0.9", "?"], ["0.9", "0.9", "?"]]
    assert "0.6 for delay" in user.words("sentence")
    user.use("Done")
    assert "reaches what no single agent can" in user.words("sentence")
    assert user.workspace.view == View()


def test_the_walk_on_a_quote_leaves_out_walls_and_prompts():
    user = User("late-flight", QUOTE)
    user.use("Walk me through it")
    assert user.words("sentence").startswith("Each agent gives its own numbers")


def test_what_share_saves_opens_again():
    user = User(awkward_scene())
    scene = user.scene
    for label, ending in (("Report", "html"), ("Scene file", "json")):
        name, data = user.download(label)
        assert name == f"script-b-title-b.{ending}"
        other = User()
        other.open(name, data)
        assert other.scene == read_scene(data) == scene
    for label, view in (("Link", View()), ("Link to present", View(presenting=True))):
        link = user.page.find(f".//input[@aria-label='{label}']").get("value")
        query = {key: values[0] for key, values in parse_qs(urlparse(link).query).items()}
        assert (unpack(query["scene"]), View.from_query(query)) == (scene, view)


@pytest.mark.parametrize("label", ["Report", "SVG"])
def test_what_share_saves_holds_the_pinned_before_and_the_parameters(label):
    user = User("parameters")
    user.use("Pin as “before”")
    user.use("Value of q", "0.4")
    text = user.download(label)[1].decode()
    assert "Since “before”" in text
    assert "q = 0.4 (before: 0.75)" in text


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("table.csv", b"a,b", "A table goes to Coherence"),
        ("empty.json", b"", "It is empty"),
        ("cut.JSON", write_scene(example("tied-edge")).encode()[:-9], "not valid JSON"),
        ("wrong.json", example().set("constraints/0", "a <= b").compact_json.encode(), "constraints/0"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_cause_and_changes_nothing(name, data, cause):
    user = User()
    user.open(name, data)
    (fault,) = user.faults()
    assert fault.startswith(name)
    assert cause in fault
    assert user.scene == example()


def test_a_file_past_the_limit_is_refused_unread():
    user = User()
    user.use("Open a file…", {"name": "film.json", "size": 2**31, "content": None})
    assert "past the limit" in user.faults()[0]


def test_a_drag_redraws_the_numbers_and_leaves_the_tools_for_its_end():
    user = User("late-flight")
    move = {"kind": "drag", "board": "triangle", "handle": "walls/0/1", "start": (0, 0), "to": (300, 150)}
    move |= {"snap": True, "gesture": 1, "base": fingerprint(user.workspace)}
    before = user.numbers("agent/1")
    sent = user.move(move)
    assert before == ["0", "0.9", "0.9"]
    assert numbers_in(sent, "agent/1") == user.numbers("agent/1") != before
    assert "Examples" not in text_of(sent)
    user.deliver(move | {"done": True})
    assert "data-unchanged" not in user.screen.html()


def test_a_presentation_on_one_page_does_not_spread_to_another():
    user = User("two-parties", QUOTE)
    user.workspace.view = replace(user.workspace.view, presenting=True)
    assert user.value("left expert: left wins") == "0.6"


@pytest.mark.parametrize("name", ["late-flight", "five-agent-vote", "owner-in-2d", "one-feature-in-2d"])
def test_the_changes_sent_during_a_drag_add_up_to_the_whole_picture(name):
    def filled(element, earlier):
        if "data-unchanged" in element.attrib:
            return earlier
        element[:] = [
            filled(child, twin)
            for child, twin in zip_longest(element, () if earlier is None else earlier)
            if child is not None
        ]
        return element

    def boards(page):
        return page.find(".//*[@class='boards']")

    rng, user = random.Random(name), User(name)
    for board, handle, start in list(handles(user.screen.html())):
        shown = boards(user.page)
        move = {"kind": "drag", "board": board, "handle": handle, "start": start, "snap": True, "gesture": handle}
        for _ in range(3):
            to = (start[0] + rng.gauss(0, 40), start[1] + rng.gauss(0, 40))
            shown = filled(boards(user.move(move | {"to": to})), shown)
        whole = canvas_html(replace(user.workspace.stage(), drawn={}), notice=user.workspace.notice)
        assert tostring(shown) == tostring(boards(parsed(whole)))
        user.deliver(move | {"to": to, "done": True})
        user.use("Undo")
