"""The canvas when Python is out of reach."""

from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg

from aggviz.canvas.boards.frames import BUDGET_TRIANGLE
from tests.browser.canvas import Canvas
from tests.browser.harness import Server

WALLS = {"z <= x + y": ((0.4, 0.1, 0.5), (0.1, 0.4, 0.5)), "y <= x + z": ((0.1, 0.5, 0.4), (0.4, 0.5, 0.1))}


class Network:
    """The page's connection. It can be cut, or lose only what the canvas sends."""

    def __init__(self, page):
        self.is_cut = self.loses_gestures = False
        self.sockets = []
        page.route_web_socket("**/stream", self._relay)

    def _relay(self, socket):
        if self.is_cut:
            socket.close()
            return
        upstream = socket.connect_to_server()
        self.sockets += [upstream, socket]

        def forward(message):
            if not (self.loses_gestures and BackMsg.FromString(message).rerun_script.fragment_id):
                upstream.send(message)

        socket.on_message(forward)

    def cut(self):
        self.is_cut = True
        while self.sockets:
            self.sockets.pop().close()


def draw(canvas, wall):
    canvas.hold(*(canvas.on_screen("triangle", BUDGET_TRIANGLE.spot(point)) for point in WALLS[wall]))
    canvas.page.mouse.up()


def status(page, words):
    return page.get_by_role("status").filter(has_text=words)


def test_gestures_wait_for_a_lost_connection_and_reach_a_new_session(page):
    network = Network(page)
    with Server(environment={"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}) as server:
        canvas = Canvas(page, server, "blank-3d")
        network.cut()
        expect(status(page, "Cannot reach Python")).to_be_in_viewport()
        draw(canvas, "z <= x + y")
        page.wait_for_timeout(1500)
        network.is_cut = False
        canvas.expect_entry("constraints", ["z <= x + y"])
        expect(status(page, "Python")).to_be_hidden()

        # This time nothing is waiting, and the gesture comes after the new session has begun.
        network.cut()
        expect(status(page, "Cannot reach Python")).to_be_visible()
        page.wait_for_timeout(1500)
        network.is_cut = False
        expect(status(page, "Python")).to_be_hidden()
        draw(canvas, "y <= x + z")
        canvas.expect_entry("constraints", list(WALLS))


def test_a_gesture_that_is_dropped_in_silence_is_reported_and_recovered(page, server):
    network = Network(page)
    canvas = Canvas(page, server, "blank-3d")
    network.loses_gestures = True
    page.locator("[data-camera]").press("ArrowLeft")
    expect(status(page, "Waiting for Python")).to_be_visible()
    page.wait_for_url("**/*camera=*")
    expect(status(page, "Python")).to_be_hidden()
    canvas.settle()


def test_loading_the_page_afresh_keeps_the_gestures_that_were_waiting(page, server):
    network = Network(page)
    canvas = Canvas(page, server, "blank-3d")
    network.cut()
    for wall in WALLS:
        draw(canvas, wall)
    page.goto("about:blank")
    network.is_cut = False
    page.go_back()
    canvas.expect_entry("constraints", list(WALLS))
