"""The boards under a mouse, in Chromium and Firefox, and under a finger."""

import json
import time
from itertools import pairwise

import pytest

from aggviz import example
from aggviz.canvas.boards.frames import BUDGET_TRIANGLE, Quadrant
from tests.browser.canvas import steps_between
from tests.browser.hosts import ADDRESSED_HOSTS
from tests.browser.running import RUNNING_SCRIPT

ORIGIN = Quadrant.origin[:2]
TABS = {"quadrant": "outputs", "triangle": "outputs"}
FAN = example("blank-2d").set("constraints", ["y <= 3 x", "y <= 2.5 x", "x <= 2 y"])
CROSSED = example("blank-3d").set("constraints", ["z <= x + y", "x <= 2 y", "y <= x + z"])
# The canvas may be in a shadow tree.
_ROOTS = "[document, ...[...document.querySelectorAll('*')].map((element) => element.shadowRoot)]"
LIVE = f"{_ROOTS}.map((root) => root?.querySelector('.live[data-ready]')).find(Boolean)"


def until(read, wanted=True):
    deadline = time.monotonic() + 30
    while (found := read()) != wanted and time.monotonic() < deadline:
        time.sleep(0.02)
    assert found == wanted


class Hand:
    """Works one board. It needs only `goto` and `evaluate` of a page, so that any browser will do."""

    def __init__(self, page, host, scene, board):
        self.page, self.host = page, host
        host.visit(page, scene)
        self.settle()
        # Widgets and styles that load late would move the board in the middle of a gesture.
        until(lambda: page.evaluate("!document.querySelector('[data-testid=stSkeleton]')"))
        until(self._stands_still)
        self.turn_to(board)

    def _stands_still(self):
        measure = f"JSON.stringify({LIVE}.getBoundingClientRect()) + performance.getEntriesByType('resource').length"
        before = self.page.evaluate(measure)
        time.sleep(0.25)
        return self.page.evaluate(measure) == before

    def settle(self):
        idle = f"!document.querySelector('{RUNNING_SCRIPT}')"
        calm = f"{LIVE}?.matches(':not([data-busy], .dragging, .steady):has(.verdict)')"
        until(lambda: self.page.evaluate(f"Boolean({idle} && {calm})"))

    def ask(self, selector, question):
        return self.page.evaluate(f"((it) => {question})({LIVE}.querySelector({json.dumps(selector)}))")

    def turn_to(self, board):
        self.svg = f'svg[data-board="{board}"]'
        self.ask(f'[data-tab="{TABS.get(board, board)}"]', "it?.checkVisibility() && it.click()")
        until(lambda: self.ask(self.svg, "it?.checkVisibility()"))
        self.settle()
        self.ask(self.svg, "it.scrollIntoView({block: 'center', behavior: 'instant'})")

    def _on_screen(self, selector, x, y):
        return self.ask(
            selector, f"[new DOMPoint({x}, {y}).matrixTransform(it.getScreenCTM())].flatMap((p) => [p.x, p.y])"
        )

    def at(self, spot):
        return self._on_screen(self.svg, *spot[:2])

    def handle(self, name):
        return self._on_screen(f'{self.svg} [data-handle="{name}"]', 0, 0)

    def button(self, action):
        return self._on_screen(f'{self.svg} [data-action="{action}"]', 0, 0)

    def along(self, wall, share):
        start = self.at(ORIGIN) if "quadrant" in self.svg else self.handle(f"walls/{wall}/0")
        return [a + share * (b - a) for a, b in zip(start, self.handle(f"walls/{wall}/1"), strict=True)]

    def offered(self):
        """The buttons that are out."""
        buttons = "[...it.querySelectorAll('[data-action]')]"
        out = "getComputedStyle(button).pointerEvents !== 'none'"
        return self.ask(self.svg, f"{buttons}.filter((button) => {out}).map((button) => button.dataset.action)")

    def camera(self):
        return [float(angle) for angle in self.ask(self.svg, "it.dataset.camera").split(",")[:2]]

    def entry(self, path):
        return self.host.scene_in(self.page).get(path)

    def expect(self, path, value):
        self.settle()
        until(lambda: self.entry(path), value)

    def drag(self, start, end):
        self.stroke([start, *steps_between(start, end, step=12)])
        self.settle()

    def choose(self, wall, action):
        """Go from the wall to one of its buttons, and say where that is."""
        start, end = self.along(wall, 0.62), self.button(f"{action}/{wall}")
        self.jump(start)
        until(self.offered, [f"flip/{wall}", f"delete/{wall}"])
        self.glide(steps_between(start, end))
        return end

    def press(self, wall, action):
        self.stroke([self.choose(wall, action)])


class Mouse(Hand):
    def glide(self, route):
        for place in route:
            self.page.mouse.move(*place)

    def jump(self, place):
        # By way of the page's corner, so that no earlier wall is still held.
        self.glide([(1, 1), place])

    def stroke(self, route):
        self.glide(route[:1])
        self.page.mouse.down()
        self.glide(route[1:])
        self.page.mouse.up()

    def double_click(self, gap):
        for count in (1, 2):
            self.page.mouse.down(click_count=count)
            self.page.mouse.up(click_count=count)
            self.page.wait_for_timeout(gap if count == 1 else 0)


class FirefoxMouse(Mouse):
    def glide(self, route):
        self.page.use_mouse(self._moves(route))

    def stroke(self, route):
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.page.use_mouse([*self._moves(route[:1]), down, *self._moves(route[1:]), up])

    def _moves(self, route):
        return [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in route]


class Finger(Hand):
    def __init__(self, page, *where):
        self.touch = page.context.new_cdp_session(page)
        super().__init__(page, *where)

    def glide(self, route):
        """A finger goes through the air."""

    def jump(self, place):
        self.stroke([place])

    def stroke(self, route):
        for index, (x, y) in enumerate(route):
            self._send("touchMove" if index else "touchStart", [{"x": x, "y": y}])
        if route[1:]:
            # It stops before it lifts, or the page would coast on.
            self.page.wait_for_timeout(120)
        self._send("touchEnd", [])

    def _send(self, kind, points):
        self.touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def swipe(self, start, across, down):
        """Returns how far the board moved down the screen."""
        top = self.at((0, 0))[1]
        self.drag(start, (start[0] + across, start[1] + down))
        return self.at((0, 0))[1] - top


def on_triangle(hand, *shares):
    return hand.at(BUDGET_TRIANGLE.spot(shares))


def edit_the_wall_and_the_features(hand):
    """Starts from the wall z <= x + y in the blank 3D scene."""
    hand.drag(hand.handle("walls/0/1"), on_triangle(hand, -0.1, 0.8, 0.3))
    hand.expect("constraints", ["2 z <= 2 x + y"])
    hand.press(0, "flip")
    hand.expect("constraints", ["2 z >= 2 x + y"])
    hand.press(0, "delete")
    hand.expect("constraints", None)
    hand.turn_to("features")
    for name, path in (("rewards/0", "agents/0/weights"), ("features/2", "features")):
        before, (x, y) = hand.entry(path), hand.handle(name)
        hand.drag((x, y), (x + 10, y - 40))
        until(lambda path=path, before=before: hand.entry(path) != before)
        hand.settle()


def test_a_second_drag_from_the_origin_draws_a_second_wall(page, host):
    hand, (x, y) = Mouse(page, host, example("blank-2d"), "quadrant"), ORIGIN
    hand.drag(hand.at(ORIGIN), hand.at((x + 70, y - 140)))
    hand.expect("constraints", ["y <= 2 x"])
    hand.drag(hand.at(ORIGIN), hand.at((x + 140, y - 70)))
    hand.expect("constraints", ["y <= 2 x", "x <= 2 y"])
    hand.drag(hand.along(0, 0.07), hand.at((x + 50, y - 150)))
    hand.expect("constraints", ["y <= 2 x", "x <= 2 y", "y <= 3 x"])
    hand.drag(hand.along(1, 0.4), hand.at((x + 150, y - 50)))
    hand.expect("constraints", ["y <= 2 x", "x <= 3 y", "y <= 3 x"])


@pytest.mark.parametrize(("scene", "board"), [(FAN, "quadrant"), (CROSSED, "triangle")], ids=["2d", "triangle"])
def test_the_buttons_stay_while_a_hand_moves_to_them_across_other_walls(page, server, scene, board):
    hand, both = Mouse(page, server, scene, board), ["flip/0", "delete/0"]
    for share, action in zip((0.04 if board == "triangle" else 0.5, 0.45, 1), [*both, both[0]], strict=True):
        start, end = hand.along(0, share), hand.button(action)
        hand.jump(start)
        bend = ((start[0] + end[0]) / 2 + 15, (start[1] + end[1]) / 2 + 15)
        for leg in pairwise([start, bend, end]):
            for place in steps_between(*leg, step=6):
                hand.glide([place])
                assert hand.offered() == both
        assert hand.ask(f"{hand.svg} [data-action]:hover", "it?.dataset.action") == action
    # It may stop for a while where nothing is under it.
    hand.glide([[(a + b) / 2 for a, b in zip(end, hand.button("delete/0"), strict=True)]])
    page.wait_for_timeout(700)
    assert hand.offered() == both
    hand.glide([hand.along(1, 0.8)])
    until(hand.offered, ["flip/1", "delete/1"])
    hand.glide([hand.at((5, 415))])
    assert hand.offered() == []


@pytest.mark.parametrize(
    ("visitor", "scene", "board", "wall", "gap"),
    [
        # Equal walls have their buttons in one place, and the last lies on top.
        pytest.param("page", FAN.set("constraints", ["y <= 3 x"] * 2), "quadrant", 1, 350, id="after the answer"),
        pytest.param("slow_page", CROSSED, "triangle", 0, 40, id="before the answer"),
    ],
)
def test_a_double_click_flips_twice_and_deletes_once(request, server, visitor, scene, board, wall, gap):
    hand, walls = Mouse(request.getfixturevalue(visitor), server, scene, board), list(scene.constraints)
    hand.choose(wall, "flip")
    hand.double_click(gap)
    hand.expect("constraints", walls)
    hand.choose(wall, "delete")
    hand.double_click(gap)
    hand.expect("constraints", walls[:wall] + walls[wall + 1 :])


@ADDRESSED_HOSTS
def test_the_main_gestures_in_firefox(firefox, host):
    hand = FirefoxMouse(firefox, host, example("blank-3d"), "triangle")
    hand.drag(on_triangle(hand, 0.4, 0.1, 0.5), on_triangle(hand, 0.1, 0.4, 0.5))
    hand.expect("constraints", ["z <= x + y"])
    edit_the_wall_and_the_features(hand)
    hand.turn_to("space")
    (turn, tilt), (x, y) = hand.camera(), hand.at((400, 40))
    hand.drag((x, y), (x - 40, y + 20))
    assert hand.camera() == pytest.approx([turn + 18, tilt + 9], abs=1)


@ADDRESSED_HOSTS
def test_the_main_gestures_by_touch(phone, host):
    edit_the_wall_and_the_features(Finger(phone, host, CROSSED.set("constraints", ["z <= x + y"]), "triangle"))


def test_a_swipe_scrolls_and_neither_edits_nor_tilts(phone, server):
    hand = Finger(phone, server, CROSSED, "triangle")
    assert hand.swipe(on_triangle(hand, 0.3, 0.05, 0.65), 10, 70) > 30
    assert hand.swipe(hand.along(0, 0.62), 10, -70) < -30
    hand.swipe(on_triangle(hand, 0.6, 0.1, 0.3), 120, 0)
    assert hand.offered() == []
    hand.turn_to("space")
    turn, tilt = hand.camera()
    assert hand.swipe(hand.at((400, 40)), -20, 70) > 30
    assert hand.camera() == [turn, tilt]
    assert hand.swipe(hand.at((400, 40)), -80, 25) == pytest.approx(0, abs=1)
    assert hand.camera() == pytest.approx([turn + 36, tilt], abs=0.6)
    assert hand.entry("constraints") == list(CROSSED.constraints)
