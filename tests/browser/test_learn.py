import json

from playwright.sync_api import expect

from aggviz import example
from aggviz.canvas.boards.frames import BUDGET_TRIANGLE
from aggviz.canvas.workspace import Workspace
from aggviz.lessons.files import read_lesson
from aggviz.lessons.library import library
from aggviz.scene.links import pack_text
from tests.browser.canvas import Canvas
from tests.browser.harness import SCREEN
from tests.browser.running import script_ended, upload
from tests.known import AWKWARD_NAMES, awkward_scene
from tests.lessons.samples import sample


class Learn(Canvas):
    def __init__(self, page, server):
        self.page, self.host = page, server
        self.verdict = page.locator(".verdict")

    def settle(self):
        expect(self.page.locator(".live:not([data-busy]):not(.dragging)")).to_be_visible()
        script_ended(self.page)

    def press(self, name):
        self.page.get_by_role("button", name=name).first.click()

    def expect_step(self, title):
        expect(self.page.locator(".lesson h2")).to_have_text(title)
        self.settle()

    def predict(self, step):
        self.expect_step(step.title)
        self.page.locator(".choices button").nth(step.predict.answer).click()
        expect(self.page.locator(".predict")).to_contain_text("Right.")
        expect(self.page.locator(".task")).not_to_contain_text("Done.")
        self.settle()


def test_a_lesson_is_completed_by_dragging_and_leaves_explore_alone(page, server):
    Canvas(page, server, "tied-edge")
    page.get_by_role("link", name="Learn").click()
    learn = Learn(page, server)
    learn.press("Crossing a wall")
    for step, shares in zip(library()["feasibility"].steps, [(1, 1, 2), (16, 3, 5), (1, 3, 20), None], strict=True):
        learn.predict(step)
        if shares:
            agent = f"outputs/{len(step.scene.agents) - 1}"
            learn.drag(learn.place_of("triangle", agent), learn.on_screen("triangle", BUDGET_TRIANGLE.spot(shares)))
        else:
            stage = Workspace(step.scene).stage()
            x, y, _ = stage.feature_frame.spot(stage.per_budget(stage.analysis.outputs[1]))
            learn.drag(learn.place_of("features", "rewards/1"), learn.on_screen("features", (x, y - 60)))
            learn.expect_rung("expanding")
        expect(page.locator(".task")).to_contain_text("Done.")
        box = page.locator(".lesson").bounding_box()
        assert box["y"] + box["height"] <= SCREEN["height"]
        if shares:
            learn.press("Next")
    assert "lesson=feasibility&at=4" in page.url
    assert learn.scene == example("tied-edge")

    page.go_back()
    learn.expect_step("An average cannot cross")
    learn.press("Lessons")
    expect(page.get_by_role("button", name="Crossing a wall")).to_contain_text("Done")
    learn.press("Crossing a wall")
    learn.press("Open in Explore")
    expect(page.locator(".title")).to_contain_text("A model that pads its lists")
    learn.press("Undo")
    expect(page.locator(".title")).to_contain_text("A tie")


def test_a_link_opens_a_step_that_works_by_keyboard_alone(page, server):
    page.goto(f"{server.url}/learn?lesson=cones&at=4")
    learn = Learn(page, server)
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


def test_a_talk_is_built_saved_and_presented_from_its_link(page, server):
    Canvas(page, server, awkward_scene(), "&layers=cone,agents")
    learn, words = Learn(page, server), " ".join(AWKWARD_NAMES)
    learn.press("Share")
    learn.press("Add this view to my talk")
    learn.press("It has 1 step")
    expect(page.get_by_label("Note for step 1")).to_be_visible()
    tools = page.locator(".st-key-toolbar")
    learn.press("Lessons")
    learn.press("When thirty agents")
    learn.press("Add to my talk")
    expect(tools).to_contain_text("In my talk")
    learn.press("Lessons")
    learn.press("My talk (2)")
    page.get_by_label("Note for step 1").fill(words)
    learn.press("Down")
    expect(page.get_by_label("Note for step 2")).to_have_value(words)

    learn.press("Open")
    broken = {"version": 1, "title": "Broken", "steps": [{"title": words, "simulation": {"noise": 9}}]}
    file = {"name": "broken.json", "mimeType": "application/json", "buffer": json.dumps(broken).encode()}
    upload(page, file)
    expect(page.get_by_role("alert")).to_contain_text("simulation/noise: Write a number from 0 to 2")
    assert f"step 1 “{words}”" in page.get_by_role("alert").inner_text().replace("\u2060", "")

    page.get_by_label("Title of the talk").fill(words)
    learn.press("Save")
    with page.expect_download() as download:
        learn.press("Download the talk")
    saved = read_lesson(download.value.path().read_bytes())
    assert (saved.title, [step.note for step in saved.steps]) == (words, [None, words])

    learn.press("Link")
    page.get_by_text("Link opens as a presentation").click()
    expect(page.locator("code")).to_contain_text("present=1")
    page.goto(page.locator("code").inner_text())
    learn.expect_step("Luck averages out")
    expect(tools).to_have_count(0)
    page.keyboard.press("Space")
    expect(page.locator(".task")).to_be_visible()
    page.keyboard.press("ArrowRight")
    learn.expect_step("</script><b>title</b>")
    expect(page.locator(".note")).to_have_text(words)
    expect(learn.verdict).to_contain_text("Your prediction")
    expect(learn.board("triangle")).to_contain_text(AWKWARD_NAMES[0])
    page.keyboard.press("PageUp")
    learn.expect_step("Luck averages out")
    page.keyboard.press("Escape")
    expect(tools).to_contain_text("=1+1")


def test_the_step_and_the_work_on_it_survive_a_change_of_page(page, server):
    page.goto(f"{server.url}/learn")
    learn, step = Learn(page, server), library()["feasibility"].steps[1]
    learn.press("Crossing a wall")
    learn.press("Next")
    learn.predict(step)
    learn.press("Hint")
    expect(page.locator(".task")).to_contain_text("Hint. ")
    for other in ("Explore", "Team size"):
        page.get_by_role("link", name=other).click()
        expect(page.locator(".lesson")).to_have_count(0)
        page.get_by_role("link", name="Learn").click()
        learn.expect_step(step.title)
        expect(page.locator(".predict")).to_contain_text("Right.")
        expect(page.locator(".task")).to_contain_text("Hint. ")
    page.reload()
    learn.expect_step(step.title)
    learn.press("Lessons")
    learn.press("Crossing a wall")
    learn.expect_step(library()["feasibility"].steps[0].title)
    page.go_back()
    expect(page.locator(".shelf")).to_be_visible()


def test_a_step_with_a_fault_says_so_and_the_talk_goes_on(page, server):
    written = sample()
    written["steps"][1]["scene"]["relations"] = ["negation(rain, wet)"]
    page.goto(f"{server.url}/learn?lesson=talk&at=2&talk={pack_text(json.dumps(written))}")
    learn = Learn(page, server)
    expect(page.locator(".lesson [role=alert]")).to_contain_text("step 2 “A view”, scene/relations/0")
    learn.press("Present")
    expect(page.locator(".lesson.presenting")).to_be_visible()
    page.keyboard.press("PageDown")
    learn.expect_step("A simulation")
