"""Using the lessons with a mouse or a finger."""

import re
from dataclasses import replace
from math import dist

from playwright.sync_api import expect

from aggviz.canvas.boards.draw import draw_boards
from aggviz.canvas.boards.rewards import reward_root
from aggviz.canvas.workspace import Workspace
from aggviz.lessons.pictures import solution, start, view_of
from aggviz.team_size.simulation.boards import answers_board
from tests.browser.canvas import Canvas, steps_between
from tests.browser.running import RUNNING_SCRIPT

_HANDLE = re.compile(r'<g transform="translate\((\S+) (\S+)\)"[^<>]* data-handle="(.*?)"')
# Fewer moves than a hand makes, since there are 37 tasks. test_gestures.py takes small steps.
_STRIDE = 45


def _spots(svg):
    board = re.search('data-board="(.*?)"', svg)[1]
    return {(board, name): (float(x), float(y)) for x, y, name in _HANDLE.findall(svg)}


def moves_to_solution(step):
    """For each handle that the solution has elsewhere: its board, its name, and where it is at first and at last."""
    if step.scene is None:
        pictures = (start(step), solution(step))
        before, after = (_spots(answers_board(team, draggable="centre" in step.view.handles)) for team in pictures)
    else:
        first = Workspace(step.scene, view_of(step)).stage()
        last = replace(first, analysis=solution(step), memories={})
        before, after = (
            {k: v for board in draw_boards(stage) for k, v in _spots(board.svg).items()} for stage in (first, last)
        )
        for board, name in after.keys() & before.keys():
            if name.startswith("rewards/"):
                # An arrow is turned about the place where it starts out.
                old, new = (reward_root(stage, int(name[-1])) for stage in (first, last))
                x, y = after[board, name]
                after[board, name] = (x - new.x + old.x, y - new.y + old.y)
    return [(*key, spot, after[key]) for key, spot in before.items() if key in after and dist(spot, after[key]) > 4]


class Learn(Canvas):
    def __init__(self, page, address=None, *, touch=False):
        self.page, self.verdict, self.task = page, page.locator(".verdict"), page.locator(".task")
        self.finger = page.context.new_cdp_session(page) if touch else None
        if address:
            page.goto(address)
            self.settle()

    def settle(self):
        expect(self.page.locator(".live[data-ready]:not([data-busy]):not(.dragging) .screen")).to_be_visible()
        expect(self.page.locator(RUNNING_SCRIPT)).to_have_count(0, timeout=120_000)

    def click(self, target):
        (target.tap if self.finger else target.click)()
        self.settle()

    def press(self, name):
        self.click(self.page.get_by_role("button", name=name).first)

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)

    def reload(self):
        self.page.reload()
        self.settle()

    def save(self, name, folder):
        with self.page.expect_download(timeout=120_000) as download:
            self.press(name)
        download.value.save_as(folder / download.value.suggested_filename)
        return folder / download.value.suggested_filename

    def expect_step(self, title):
        expect(self.page.locator(".lesson h2")).to_have_text(title)
        self.settle()

    def predict(self, step):
        self.expect_step(step.title)
        self.click(self.page.locator(".choices button").nth(step.predict.answer))
        expect(self.page.locator(".predict")).to_contain_text("Right.")
        expect(self.task).not_to_contain_text("Done.")

    def drag(self, start, end):
        route = steps_between(start, end, _STRIDE)
        if self.finger:
            for kind, points in (
                ("touchStart", [start]),
                *(("touchMove", [point]) for point in route),
                ("touchEnd", []),
            ):
                points = [{"x": x, "y": y} for x, y in points]
                self.finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        else:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=len(route))
            self.page.mouse.up()
        self.settle()

    def solve(self, step):
        """Takes each slider and handle to where the step's solution has it."""
        for slider in self.page.locator(".picture [data-parameter]").all():
            name, wanted = slider.get_attribute("data-parameter"), solution(step)
            self._slide(slider, wanted.resolved.parameters[name].value if step.scene else getattr(wanted, name))
        for board, name, before, after in moves_to_solution(step):
            if self.page.locator(".task.passing").count():
                break
            self._bring_into_view(self.board(board))
            (x, y), old, new = self.place_of(board, name), self.on_screen(board, before), self.on_screen(board, after)
            self.drag((x, y), (x + new[0] - old[0], y + new[1] - old[1]))

    def finish(self, lesson):
        for number, step in enumerate(lesson.steps, 1):
            self.predict(step)
            self.solve(step)
            expect(self.task, step.title).to_contain_text("✓ Done.", timeout=5000)
            yield step
            self.press("Next ›" if number < len(lesson.steps) else "Finish")
        count = len(lesson.steps)
        expect(self.page.locator(".lesson")).to_contain_text(f"solved {count} of {count} tasks and got {count} of")

    def _bring_into_view(self, target):
        if self.finger:
            target.evaluate("element => scrollBy(0, element.getBoundingClientRect().top - 90)")

    def _slide(self, slider, value):
        self._bring_into_view(slider)
        box, thumb = slider.bounding_box(), 16
        low, now, high = (float(slider.get_attribute(name)) for name in ("min", "value", "max"))
        start, end = (
            box["x"] + thumb / 2 + (box["width"] - thumb) * (x - low) / (high - low) for x in (now, float(value))
        )
        self.drag((start, box["y"] + box["height"] / 2), (end, box["y"] + box["height"] / 2))
