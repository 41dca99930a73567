"""Going through lessons, without a browser."""

import random
import re

import pytest

from aggviz.lessons.library import library
from tests.known import AWKWARD_NAMES
from tests.lessons.reader import Reader, Writer
from tests.lessons.samples import sample


def solved_first_step():
    reader = Reader(lesson="support")
    reader.press("1/choose/1")
    reader.turn_up(1)
    assert "✓ Done." in reader.text
    return reader


def is_ticked(reader, number=1):
    return re.search(f'aria-label="Step {number}: [^"]*, done"', reader.html) is not None


@pytest.mark.parametrize("name", library())
def test_each_step_asks_first_and_a_solution_that_is_shown_earns_nothing(name):
    reader, steps = Reader(lesson=name), library()[name].steps
    for number, step in enumerate(steps, 1):
        assert not re.search("<g[^>]* data-handle|<input[^>]* data-parameter", reader.html)
        assert "Your turn" not in reader.text
        reader.press(f"{step.id}/choose/{step.predict.answer}")
        reader.press(f"{step.id}/hint")
        assert "Right. " in reader.text
        assert "Hint. " in reader.text
        reader.press(f"{step.id}/solution")
        assert reader.text.count("○") == 0
        assert not re.search(r"\{\{|\[\[|✓ Done", reader.text)
        reader.press("next", str(number))
    assert f"You solved 0 of {len(steps)} tasks and got {len(steps)} of {len(steps)} questions right." in reader.text


@pytest.mark.parametrize("name", library())
def test_no_drag_shows_a_fraction_or_one_agents(name):
    rng, reader = random.Random(0), Reader(lesson=name)
    for number, step in enumerate(library()[name].steps, 1):
        reader.press(f"{step.id}/choose/0")
        board = "features" if step.view.handles[0] in ("rewards", "features") else None
        for _ in range(6):
            if sliders := re.findall('data-parameter="(.*?)"[^>]* min="(.*?)" max="(.*?)"', reader.html):
                slider, low, high = sliders[0]
                reader.slide(slider, rng.choice([float(low), rng.uniform(float(low), float(high))]))
            else:
                drawn = re.findall('<svg[^>]* data-board="(.*?)"', reader.html)
                handle = rng.choice(re.findall('<g[^>]* data-handle="(.*?)"', reader.html))
                reader.drag(board or drawn[0], handle, (rng.uniform(80, 360), rng.uniform(80, 360)))
            assert not re.findall(r".{0,30}(?:\d/\d|(?<![\d.])1 agents).{0,30}", reader.text)
        reader.press("next", str(number))


def test_a_shown_solution_counts_only_after_starting_again():
    reader = Reader(lesson="support")
    reader.press("1/choose/1")
    reader.press("1/solution")
    reader.turn_up(1)
    reader.reload()
    assert not is_ticked(reader)
    reader.press("1/restart")
    reader.turn_up(1)
    reader.press("1/restart")
    assert is_ticked(reader)


def test_a_new_tab_resumes_with_answers_and_drags_until_a_reset():
    first = solved_first_step()
    first.press("next", "1")
    second = Reader(storage=first.storage)
    assert second.screen.query == {"lesson": "support", "at": "2"}
    second.press("back", "0")
    assert "Right. " in second.text
    assert "✓ Done." in second.text
    second.press("reset")
    first.press("back", "0")
    assert "Your turn" not in first.text
    assert not is_ticked(first)


def test_a_message_that_comes_before_the_browsers_store_waits_for_it():
    reader = solved_first_step()
    base, reader.screen = reader.base, reader.new_screen()
    reader.screen.visit({"lesson": "support", "at": "1"})
    reader.screen.receive({"kind": "control", "key": "next", "value": "1", "base": base, "kept": {"heard": "old"}})
    reader.draw()
    reader.send(kind="hello")
    assert reader.screen.query["at"] == "2"
    assert is_ticked(reader)


@pytest.mark.parametrize("damage", ["", "[", '{"choice": "x"}', '{"answered": true, "changes": {"agents": 7}}'])
def test_a_damaged_entry_in_the_browser_costs_only_its_step(damage):
    reader = solved_first_step()
    reader.storage.update({key: damage for key in reader.storage if key.startswith("progress/")})
    reader.reload()
    assert "Two agents and a rule" in reader.text
    assert not is_ticked(reader)


def test_presenting_starts_afresh_and_leaves_the_ticks_alone():
    reader = solved_first_step()
    reader.press("next", "1")
    kept = {key: value for key, value in reader.storage.items() if key.startswith("progress/")}
    reader.press("present")
    reader.press("turn/on")
    assert reader.course.place.position == 1
    assert "Your turn" in reader.text
    assert reader.course.step.text[:15] in reader.text
    reader.press("turn/back")
    assert "Your turn" not in reader.text
    reader.press("leave")
    assert is_ticked(reader)
    assert kept.items() <= reader.storage.items()


def test_ticks_belong_to_their_own_lesson():
    writer = Writer(solved_first_step().storage, lesson="support")
    assert is_ticked(writer)
    writer.press("edit")
    writer.press("preview")
    assert writer.course.lesson == library()["support"]
    assert not is_ticked(writer)


@pytest.mark.parametrize(
    ("query", "place"),
    [
        ({"lesson": "power", "at": "3"}, {"lesson": "power", "at": "3"}),
        ({"lesson": "power", "at": "99"}, {"lesson": "power", "at": "5"}),
        ({"lesson": "power", "at": "end"}, {"lesson": "power", "at": "end"}),
        ({"lesson": "power", "at": "²"}, {"lesson": "power", "at": "1"}),
        ({"lesson": "power", "at": "0", "edit": "1"}, {"lesson": "power", "at": "1"}),
        ({"lesson": "powers"}, {"lesson": "all"}),
    ],
)
def test_a_link_leads_to_the_nearest_step(query, place):
    reader = Reader(**query)
    assert reader.screen.query == place
    assert ("no lesson “powers”" in reader.text) == (place["lesson"] == "all")


def test_a_check_without_a_label_is_stated_and_a_task_without_handles_says_so():
    written = sample()
    written["steps"][0]["view"]["handles"] = ["aggregate"]
    reader = Reader.of(written)
    reader.press("1/choose/0")
    assert "○ The team’s amount of “b” is from 0.25 to 0.75 (now 0)" in reader.text
    assert "nothing to drag" in reader.text


@pytest.mark.parametrize("present", ["", "1"])
def test_names_and_notes_stay_text(present):
    written, awkward = sample(), " ".join(AWKWARD_NAMES)
    first, second, _ = written["steps"]
    first["predict"] |= {"question": awkward, "why": awkward, "choices": [awkward, "No"]}
    first["task"] |= {"ask": awkward, "hint": awkward}
    first["task"]["checks"][0]["label"] = first["source"] = first["title"] = awkward
    second["note"] = "<b>{{cost}}</b> [[wall]]"
    second["scene"] |= {
        "dimensions": AWKWARD_NAMES[::2],
        "relations": ['negation("=1+1", "<script>alert(1)</script>")'],
    }
    reader = Reader.of(written, present=present)
    reader.press("1/choose/0")
    reader.press("1/hint")
    assert reader.text.count(awkward) == 8
    reader.press("turn/on" if present else "next", "1")
    assert second["note"] in reader.text
    assert f"Sell 1 ticket on “{AWKWARD_NAMES[0]}” at 0.7" in reader.text
    assert f"0.55 {AWKWARD_NAMES[0]} + 0.45 =1+1" in reader.text
