"""Using the canvas with real pointer events."""

from math import ceil, dist

from playwright.sync_api import expect

from aggviz import Scene, example
from aggviz.canvas.boards.frames import BUDGET_TRIANGLE
from tests.browser.running import RUNNING_SCRIPT

# In pixels. A hand passes over all that lies on its way, where a jump would not.
STEP = 8


def steps_between(start, end, step=STEP):
    count = max(1, ceil(dist(start, end) / step))
    return [tuple(a + (b - a) * k / count for a, b in zip(start, end, strict=True)) for k in range(1, count + 1)]


class Canvas:
    def __init__(self, page, host, scene="opener", query=""):
        self.page, self.host = page, host
        host.visit(page, example(scene) if isinstance(scene, str) else Scene.from_dict(scene), query)
        self.verdict = page.locator(".verdict")
        self.settle()

    def settle(self):
        expect(self.page.locator(".live[data-ready]:not([data-busy]):not(.dragging) .verdict")).to_be_visible()
        expect(self.page.locator(RUNNING_SCRIPT)).to_have_count(0, timeout=120_000)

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
        return self.host.scene_in(self.page)

    def expect_entry(self, path, value):
        for _ in range(300):
            if self.scene.get(path) == value:
                self.settle()
                return
            self.page.wait_for_timeout(100)
        raise AssertionError(f"{path} is {self.scene.get(path)}, not {value}")
