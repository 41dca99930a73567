"""The moves of a drag go by a socket of their own, and through Streamlit when that fails."""

import json

from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg
from websockets.exceptions import ConnectionClosedOK
from websockets.sync.client import connect

from aggviz.canvas.boards.frames import BUDGET_TRIANGLE
from tests.browser.canvas import Canvas
from tests.browser.harness import Server

SOCKET = "**/aggviz-moves"
STROKE = (0.4, 0.1, 0.5), (0.1, 0.4, 0.5)


def frames_sent(page, socket_name):
    sent = []

    def listen(socket):
        if socket.url.endswith(socket_name):
            socket.on("framesent", lambda frame: sent.append(frame))

    page.on("websocket", listen)
    return sent


def runs_a_script(frame):
    return BackMsg.FromString(frame).rerun_script.fragment_id


def hold_a_new_wall(canvas):
    canvas.hold(*(canvas.on_screen("triangle", BUDGET_TRIANGLE.spot(point)) for point in STROKE))
    expect(canvas.page.get_by_role("textbox", name="Wall 1")).to_have_value("z ≤ x + y")
    expect(canvas.page.locator(".live:not([data-busy])")).to_be_visible()


def shapes(canvas):
    """Labels are left out, since they keep their sides during a drag."""
    script = "shapes => shapes.map(shape => shape.getAttribute('points'))"
    return canvas.page.locator("svg[data-board] polygon").evaluate_all(script)


def test_only_the_release_runs_a_script(page, server):
    sent = frames_sent(page, "/stream")
    canvas = Canvas(page, server, "blank-3d")
    hold_a_new_wall(canvas)
    assert not any(map(runs_a_script, sent))
    canvas.release()
    assert any(map(runs_a_script, sent))
    canvas.expect_entry("constraints", ["z <= x + y"])


def test_the_socket_is_found_under_any_path(page):
    sent = frames_sent(page, "/stream")
    with Server(environment={"STREAMLIT_SERVER_BASE_URL_PATH": "course/week-3"}) as server:
        server.address += "course/week-3/"
        canvas = Canvas(page, server, "blank-3d")
        hold_a_new_wall(canvas)
        assert not any(map(runs_a_script, sent))


def lose_the_answer(socket):
    socket.connect_to_server().on_message(lambda _: socket.close())


FAILURES = {
    "refused": lambda socket: socket.close(),
    "answer lost": lose_the_answer,
    "never answered": lambda socket: None,
}


def test_a_drag_shows_the_same_whatever_befalls_the_socket(page, server):
    canvas = Canvas(page, server, "blank-3d")
    hold_a_new_wall(canvas)
    expected = shapes(canvas)
    assert expected
    canvas.release()
    for name, fail in FAILURES.items():
        page.route_web_socket(SOCKET, fail)
        sent = frames_sent(page, "/stream")
        canvas = Canvas(page, server, "blank-3d")
        hold_a_new_wall(canvas)
        assert any(map(runs_a_script, sent)), name
        assert shapes(canvas) == expected, name
        canvas.release()
        canvas.expect_entry("constraints", ["z <= x + y"])


def test_the_socket_takes_only_a_move_of_the_present_gesture(page, server):
    sent = frames_sent(page, "/aggviz-moves")
    canvas = Canvas(page, server, "blank-3d")
    hold_a_new_wall(canvas)
    request = json.loads(sent[-1])

    def is_answered(text):
        with connect(f"{server.url.replace('http', 'ws')}/aggviz-moves", proxy=None) as socket:
            socket.send(text)
            try:
                return "<svg" in socket.recv()
            except ConnectionClosedOK:
                return False

    assert is_answered(json.dumps(request))
    assert not is_answered("not JSON")
    release, undo = request["move"] | {"done": True}, {"kind": "control", "key": "undo", "done": False}
    for wrong in ({"session": "nobody"}, {"key": "other"}, {"move": release}, {"move": undo}):
        assert not is_answered(json.dumps(request | wrong)), wrong
    canvas.release()
    assert not is_answered(json.dumps(request))
    canvas.expect_entry("constraints", ["z <= x + y"])


def test_a_slider_that_comes_back_to_its_start_is_let_go(page, server):
    canvas = Canvas(page, server, "parameters")
    slider = page.locator("[data-parameter]")
    first, box = slider.input_value(), slider.bounding_box()
    near, far = ((box["x"] + share * box["width"], box["y"] + box["height"] / 2) for share in (0.15, 0.9))
    canvas.drag(far, near)
    moved = slider.input_value()
    canvas.hold(near, far)
    page.mouse.move(*near, steps=10)
    canvas.release()
    assert slider.input_value() == moved != first
    page.get_by_role("button", name="Undo").click()
    expect(slider).to_have_value(first)
