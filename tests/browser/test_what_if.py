import csv
import re
from urllib.parse import parse_qs, urlparse

from playwright.sync_api import expect

from aggviz import Scene, analyse, example
from aggviz.canvas.boards.frames import BUDGET_TRIANGLE
from aggviz.scene.links import pack, unpack
from tests.browser.canvas import Canvas
from tests.browser.running import script_ended
from tests.known import AWKWARD_NAMES, awkward_scene


class WhatIf(Canvas):
    def __init__(self, page, server, scene, tool, settings=""):
        self.page, self.host = page, server
        self.verdict, self.headline = page.locator(".verdict"), page.locator(".headline")
        page.goto(f"{server.url}/what_if?scene={pack(scene)}&tool={tool}{settings}")

    def choose(self, menu, option):
        script_ended(self.page)
        self.page.get_by_role("combobox", name=menu).fill(option)
        self.page.get_by_role("option", name=option).first.click()

    def type(self, field, text):
        self.page.get_by_label(field).fill(text)
        self.page.keyboard.press("Enter")

    def press(self, button):
        self.page.get_by_role("button", name=button).click()

    def click_chart(self, across, down, hover):
        """At these shares of its first plot, once the hover text has caught up with the pointer."""
        script_ended(self.page)
        box = self.page.locator(".nsewdrag").first.bounding_box()
        self.page.mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"], steps=4)
        expect(self.page.locator(".hovertext").first).to_contain_text(hover)
        self.page.mouse.down()
        self.page.mouse.up()

    def visit(self, title):
        self.page.get_by_role("link", name=title, exact=True).click()
        self.page.wait_for_url(lambda url: ("what_if" in url) == (title == "What if"))
        expect(self.page.get_by_role("heading", name="What if?")).to_have_count(int(title == "What if"))
        script_ended(self.page)

    def shown(self):
        """Every setting and finding, as text."""
        expect(self.headline).to_be_visible()
        script_ended(self.page)
        main = self.page.get_by_test_id("stMain")
        expect(main.get_by_role("combobox").first).to_be_visible()
        expect(main.get_by_test_id("stSkeleton")).to_have_count(0)
        fields = main.locator("input:visible").evaluate_all("fields => fields.map(field => field.value)")
        return fields, main.locator(".headline, .sweep-part, [data-testid=stMultiSelect]").all_inner_texts()

    def opened(self):
        """The scene that Explore has just been given."""
        expect(self.page.get_by_role("button", name="Layers")).to_be_visible()
        self.page.wait_for_url(lambda url: "what_if" not in url and "scene=" in url)
        self.settle()
        return unpack(parse_qs(urlparse(self.page.url).query)["scene"][0])


def test_a_sweep_finds_the_change_and_its_map_opens_a_scene(page, server):
    tool = WhatIf(page, server, example("parameters"), "sweep")
    expect(tool.headline).to_contain_text("(it expands) for 1/2 < q ≤ 1.")
    with page.expect_download() as download:
        tool.press("Download CSV")
    rows = list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert len(rows) > 121
    assert all((row["verdict"] == "expanding") == (0.5 < float(row["parameters/q"]) <= 1) for row in rows)
    tool.type(re.compile("^To$"), "-1")
    expect(page.get_by_text("from a smaller number to a larger one")).to_be_visible()
    tool.type(re.compile("^To$"), "2")
    expect(page.locator(".sweep-part").last).to_contain_text("1 < q ≤ 2")

    tool.choose("And, for a map", "worth of complexity theory to “computer")
    expect(tool.headline).to_contain_text("of the 1,681 scenes on this map")
    expect(page.locator(".hm image")).to_be_visible()
    # The centre of the cell in column 16 and row 30, counted from 0.
    tool.click_chart(16.5 / 41, 1 - 30.5 / 41, "q = 0.8")
    scene = tool.opened()
    assert (scene.get("parameters/q/value"), scene.get("features/0/0")) == (0.8, 1.5)
    tool.expect_rung("expanding")
    page.go_back()
    expect(tool.headline).to_contain_text("of the 1,681 scenes on this map")


def test_a_goal_is_dragged_or_typed_and_its_team_opens_in_explore(page, server):
    tool = WhatIf(page, server, Scene.from_dict(awkward_scene()), "design")
    tool.press("Place a goal")
    expect(tool.handle("triangle", "goal")).to_be_visible()
    tool.type("The output that you want", "1, 1, 1")
    expect(tool.verdict).to_contain_text("neither can intersection or addition")
    expect(page.get_by_text("so the intersection keeps more of it")).to_contain_text(AWKWARD_NAMES[2])
    expect(tool.board("triangle").get_by_text("intersection reaches").first).to_be_visible()
    tool.settle()
    tool.hold(tool.place_of("triangle", "goal"), tool.on_screen("triangle", BUDGET_TRIANGLE.spot((2, 3, 19))))
    expect(tool.verdict).to_contain_text("but the intersection of 2 agents can")
    tool.release()
    tool.expect_entry("goal", [0.25, 0.375, 2.375])
    expect(page.locator(".listing")).to_contain_text(f"2 {AWKWARD_NAMES[0]}")

    tool.press("Open in Explore")
    assert analyse(tool.opened()).to_dict()["aggregate"]["output"] == [0.25, 0.375, 2.375]
    expect(tool.verdict).to_contain_text("Distance from the goal (L1): team 0, best single agent 1.75.")
    tool.press("Layers")
    page.get_by_text("What each rule can add").click()
    expect(tool.board("triangle").get_by_text("intersection reaches").first).to_be_visible()


def test_a_true_claim_can_be_stopped_and_a_false_one_is_refuted(page, server):
    tool = WhatIf(page, server, example(), "claim")
    expect(page.get_by_text("It can never prove one.")).to_be_visible()
    tool.choose("Start from a ready claim", "Intersection never expands in 2D")
    expect(page.get_by_text("With 2 dimensions, if the rule is intersection")).to_be_visible()
    tool.type("Most scenes", "100000")
    tool.press("Look for a counterexample")
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_test_id("stMain").get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Continue")).to_be_visible()
    expect(tool.headline).to_contain_text(re.compile(r"No counterexample in [\d,]+ scenes that met the conditions"))

    tool.choose("Dimensions", "3")
    expect(page.get_by_text("With 3 dimensions, if the rule is intersection")).to_be_visible()
    tool.press("Look for a counterexample")
    expect(tool.headline).to_contain_text("Refuted.")
    tool.expect_rung("expanding")
    tool.press("Open in Explore")
    scene = tool.opened()
    assert (len(scene.dimensions), scene.aggregation.rule, analyse(scene).expanding) == (3, "intersection", True)


def test_a_sweep_is_the_same_after_opening_a_region_coming_back_and_reloading(page, server):
    scene = example("binding-by-addition")
    tool = WhatIf(page, server, scene, "sweep")
    tool.choose("Vary", "multiple of cons in “pros ≤ 4 cons")
    expect(tool.headline).to_contain_text("for 1.5 ≤ value ≤ 8.")
    _, findings = tool.shown()
    tool.press(re.compile("^Open A$"))
    assert tool.opened() == scene.set("constraints/1", "pros <= 1/15 cons")
    tool.visit("What if")
    fields, again = tool.shown()
    assert (fields[:3], again) == (["multiple of cons in “pros ≤ 1/15 cons”", "0", "8"], findings)
    page.reload()
    assert tool.shown() == (fields, findings)

    tool.type(re.compile("^To$"), "5")
    expect(tool.headline).to_contain_text("for 1.5 ≤ value ≤ 5.")
    script_ended(page)
    page.go_back()
    expect(tool.headline).to_contain_text("for 1.5 ≤ value ≤ 8.")
    assert tool.shown() == (fields, findings)


def test_a_search_near_the_scene_outlasts_opening_its_counterexample(page, server):
    tool = WhatIf(page, server, example("parameters"), "claim", "&if=&then=expanding&among=near&seed=3")
    tool.press("Look for a counterexample")
    expect(tool.headline).to_contain_text("Refuted.")
    before = tool.shown()
    tool.press("Open in Explore")
    counterexample = tool.opened()
    page.reload()
    tool.opened()
    page.go_back()
    assert tool.shown() == before
    page.go_forward()
    assert tool.opened() == counterexample
    page.reload()
    tool.visit("What if")
    assert tool.shown() == before
    page.reload()
    assert tool.shown() == before
    expect(page.get_by_text("The scene has changed since this search.")).to_be_visible()
    tool.press("Open in Explore")
    assert tool.opened() == counterexample


def test_the_top_bars_stop_stops_a_search_that_can_then_continue(page, server):
    claim = "&dimensions=2&rule=intersection&if=&then=not+expanding&scenes=100000&searched=1"
    tool = WhatIf(page, server, example(), "claim", claim)
    for _ in range(2):
        expect(page.get_by_text("Searching")).to_be_visible()
        page.get_by_test_id("stHeader").get_by_role("button", name="Stop").click()
        expect(page.get_by_text("Stopped at")).to_be_visible()
        expect(page.get_by_text("Searching")).to_have_count(0)
        expect(tool.headline).to_contain_text("No counterexample in")
        script_ended(page)
        tool.press("Continue")
    tool.visit("Explore")
