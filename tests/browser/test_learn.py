"""The Learn page in the app."""

import json

from playwright.sync_api import expect

from aggviz import example
from aggviz.lessons.files import read_lesson
from aggviz.lessons.library import library
from aggviz.scene.links import pack_text
from tests.browser.canvas import Canvas
from tests.browser.harness import Server
from tests.browser.learn import Learn
from tests.known import AWKWARD_NAMES, awkward_scene
from tests.lessons.samples import sample


def test_work_outlasts_other_pages_and_leaves_explore_alone(page, server):
    explore, step = Canvas(page, server, "tied-edge"), library()["feasibility"].steps[1]
    page.get_by_role("link", name="Learn").click()
    learn = Learn(page)
    learn.press("Crossing a wall")
    learn.press("Next")
    learn.predict(step)
    learn.solve(step)
    assert "lesson=feasibility&at=2" in page.url
    assert explore.scene == example("tied-edge")
    page.get_by_role("link", name="Team size").click()
    expect(page.locator(".lesson")).to_have_count(0)
    page.get_by_role("link", name="Learn").click()
    expect(learn.task).to_contain_text("Done.")
    learn.press("Lessons")
    page.go_back()
    learn.expect_step(step.title)
    learn.press("Share")
    learn.press("Open in Explore")
    expect(page.locator(".title")).to_contain_text(step.title)
    learn.press("Undo")
    expect(page.locator(".title")).to_contain_text("A tie")


def test_work_outlasts_a_restart_and_a_closed_tab(page):
    first, second, *_ = library()["support"].steps
    with Server() as server:
        learn = Learn(page, f"{server.url}/learn?lesson=support")
        learn.predict(first)
        learn.solve(first)
        server.stop()
        page.get_by_role("button", name="Next").click()
        server.start()
        learn.predict(second)
        learn = Learn(page.context.new_page(), f"{server.url}/learn")
        page.close()
        learn.expect_step(second.title)
        expect(learn.page.locator(".predict")).to_contain_text("Right.")
        learn.press("Back")
        expect(learn.task).to_contain_text("Done.")


def test_a_link_opens_a_step_that_works_by_keyboard_alone(page, server):
    learn = Learn(page, f"{server.url}/learn?lesson=cones&at=4")
    learn.expect_step("Walls make a cone")
    page.locator("dfn").focus()
    expect(page.locator("dfn .tip")).to_be_visible()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".predict [role=status]")).to_contain_text("Right.")
    for _ in range(10):
        if not page.locator('[data-handle="walls/1/1"]:focus').count():
            page.keyboard.press("Tab")
    for _ in range(12):
        page.keyboard.press("ArrowUp")
    expect(page.locator(".task [role=status]")).to_contain_text("Done.")


def test_a_lesson_is_collected_saved_and_presented_from_its_link(page, server, tmp_path):
    Canvas(page, server, awkward_scene(), "&layers=cone,agents")
    learn, words = Learn(page), " ".join(AWKWARD_NAMES)
    learn.press("Share")
    learn.press("Add this view to my lesson")
    page.get_by_role("button", name="has 1 step").click()
    learn.fill("Text", words)
    learn.press("Lessons")
    learn.press("When thirty agents")
    learn.press("Share")
    learn.press("Add this step to my lesson")
    expect(page.locator("#share-menu")).to_contain_text("has 2 steps")
    page.keyboard.press("Escape")
    learn.press("Lessons")
    learn.press("My lesson")
    learn.press("Edit")
    learn.press("Move step 1 down")
    learn.fill("Title of the lesson", words)
    learn.press("Share")
    saved = read_lesson(learn.save("Lesson file", tmp_path).read_bytes())
    assert (saved.title, saved.steps[1].text) == (words, words)

    learn.press("Share")
    page.goto(page.get_by_label("Link to present").input_value())
    learn.expect_step("Luck averages out")
    expect(page.locator(".toolbar")).to_have_count(0)
    page.keyboard.press("Space")
    expect(learn.task).to_be_visible()
    page.keyboard.press("ArrowRight")
    learn.expect_step("</script><b>title</b>")
    expect(page.locator(".text")).to_have_text(words.replace("$", ""))
    expect(learn.board("triangle")).to_contain_text(AWKWARD_NAMES[0])
    page.keyboard.press("Escape")
    expect(page.locator(".top")).to_contain_text("=1+1")


def test_a_double_click_in_the_editor_acts_once_and_a_reload_keeps_half_typed_text(slow_page, server):
    steps = [{"title": title, "text": f"about {title}"} for title in "abcd"]
    packed = pack_text(json.dumps({"version": 1, "title": "t", "steps": steps}))
    learn = Learn(slow_page, f"{server.url}/learn?lesson=talk&talk={packed}")
    for name in ("Move step 2 down", "Remove step 2"):
        slow_page.get_by_role("button", name=name).dblclick(delay=120)
        learn.settle()
    expect(slow_page.locator(".opener")).to_have_text(["b", "d"])
    slow_page.get_by_role("button", name="Undo").dblclick()
    expect(slow_page.locator(".opener")).to_have_text(["b", "c", "d"])
    learn.press("Add a step")
    slow_page.get_by_label("Text", exact=True).press_sequentially("Half ")
    expect(slow_page.locator(".stage .text")).to_have_text("Half")
    slow_page.keyboard.type("a sent")
    slow_page.reload()
    expect(slow_page.locator(".stage .text")).to_have_text("Half a sent")


def test_a_link_of_version_1_opens_from_explore_and_goes_past_a_fault(page, server):
    written = sample()
    written["steps"][1]["scene"]["relations"] = ["negation(rain, wet)"]
    learn = Learn(page, f"{server.url}/?talk={pack_text(json.dumps(written))}")
    page.get_by_role("link", name="Learn").click()
    learn.press(written["title"])
    learn.press("Next")
    expect(page.locator(".lesson [role=alert]")).to_contain_text("step 2 “A view”, scene/relations/0")
    learn.press("Present")
    page.keyboard.press("PageDown")
    learn.expect_step("A simulation")


def test_a_browser_that_keeps_nothing_says_so(page, server):
    page.add_init_script("""const {setItem} = Storage.prototype;
        Storage.prototype.setItem = function (key, value) {
            if (key.startsWith("aggviz 1")) throw new DOMException("", "QuotaExceededError");
            setItem.call(this, key, value);
        };""")
    learn = Learn(page, f"{server.url}/learn?lesson=cones")
    learn.predict(library()["cones"].steps[0])
    expect(page.get_by_text("not keeping your work")).to_be_visible()
