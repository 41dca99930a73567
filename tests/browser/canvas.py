"""Using the canvas with real pointer events."""

from math import ceil, dist
from urllib.parse import parse_qs, urlparse

from playwright.sync_api import expect

from aggviz import Scene, example
from aggviz.canvas.boards.frames import BUDGET_TRIANGLE
from aggviz.scene.gallery import FIRST_SCREEN
from aggviz.scene.links import pack, unpack
from tests.browser.running import script_ended

# In pixels. A hand passes over all that lies on its way, where a jump would not.
STEP = 8


def steps_between(start, end, step=STEP):
    count = max(1, ceil(dist(start, end) / step))
    return [tuple(a + (b - a) * k / count for a, b in zip(start, end, strict=True)) for k in range(1, count + 1)]


class Canvas:
    def __init__(self, page, server, scene="opener", query=""):
        self.page = page
        scene = example(scene) if isinstance(scene, str) else Scene.from_dict(scene)
        page.goto(f"{server.url}/?scene={pack(scene)}{query}")
        self.verdict = page.locator(".verdict")
        self.settle()

    def settle(self):
        expect(self.page.locator(".live:not([data-busy]):not(.dragging) .verdict")).to_be_visible()
        script_ended(self.page)

    def board(self, name):
        return self.page.locator(f'svg[data-board="{name}"]')

    def handle(self, board, name):
        return self.board(board).locator(f'[data-handle="{name}"]')

    def on_screen(self, board, spot):
        script = (
            "(svg, [x, y]) => { const p = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()); return [p.x, p.y]; }"
        )
        return self.board(board).evaluate(script, list(spot[:2]))

    def place_of(self, board, name):
        box = self.handle(board, name).locator(".reach").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def hold(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=len(steps_between(start, end)))

    def release(self):
        self.page.mouse.up()
        self.settle()

    def drag(self, start, end):
        self.hold(start, end)
        self.release()

    def draw_on_triangle(self, start, end):
        self.drag(*(self.on_screen("triangle", BUDGET_TRIANGLE.spot(point)) for point in (start, end)))

    def expect_rung(self, rung):
        expect(self.verdict).to_have_attribute("data-rung", rung)

    @property
    def scene(self):
        """The scene in the address bar."""
        query = parse_qs(urlparse(self.page.evaluate("location.href")).query)
        return unpack(query["scene"][0]) if "scene" in query else example(FIRST_SCREEN)

    def expect_entry(self, path, value):
        for _ in range(300):
            if self.scene.get(path) == value:
                self.settle()
                return
            self.page.wait_for_timeout(100)
        raise AssertionError(f"{path} is {self.scene.get(path)}, not {value}")
