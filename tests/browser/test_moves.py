"""The moves of a drag go by a route of their own, and through Streamlit when that fails."""

from types import SimpleNamespace

from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg

from aggviz.canvas.boards.frames import BUDGET_TRIANGLE
from tests.browser.canvas import Canvas
from tests.browser.harness import Server

ROUTE = "**/aggviz-move"
STROKE = (0.4, 0.1, 0.5), (0.1, 0.4, 0.5)


def script_runs(page):
    """The canvas's messages to Streamlit, as they are sent."""
    sent = []

    def note(frame):
        if BackMsg.FromString(frame).rerun_script.fragment_id:
            sent.append(frame)

    page.on("websocket", lambda socket: socket.on("framesent", note))
    return sent


def hold_a_new_wall(canvas):
    canvas.hold(*(canvas.on_screen("triangle", BUDGET_TRIANGLE.spot(point)) for point in STROKE))
    expect(canvas.page.get_by_role("textbox", name="Wall 1")).to_have_value("z ≤ x + y")
    expect(canvas.page.locator(".live:not([data-busy])")).to_be_visible()


def shapes(canvas):
    """Labels are left out, since they keep their sides during a drag."""
    script = "shapes => shapes.map(shape => shape.getAttribute('points'))"
    return canvas.page.locator("svg[data-board] polygon").evaluate_all(script)


def test_only_the_release_runs_a_script(page, server):
    runs = script_runs(page)
    canvas = Canvas(page, server, "blank-3d")
    hold_a_new_wall(canvas)
    assert not runs
    canvas.release()
    assert runs
    canvas.expect_entry("constraints", ["z <= x + y"])


def test_the_route_is_found_under_any_path(page):
    runs = script_runs(page)
    with Server(environment={"STREAMLIT_SERVER_BASE_URL_PATH": "course/week-3"}) as server:
        canvas = Canvas(page, SimpleNamespace(url=f"{server.url}/course/week-3"), "blank-3d")
        hold_a_new_wall(canvas)
        assert not runs


def lose_the_answer(route):
    route.fetch()
    route.abort()


FAILURES = {
    "refused": lambda route: route.fulfill(status=405),
    "a proxy's sign-in page": lambda route: route.fulfill(body="<h1>Sign in</h1>", content_type="text/html"),
    "answer lost": lose_the_answer,
    "never answered": lambda route: None,
}


def test_a_drag_shows_the_same_whatever_befalls_the_route(page, server):
    canvas = Canvas(page, server, "blank-3d")
    hold_a_new_wall(canvas)
    expected = shapes(canvas)
    assert expected
    canvas.release()
    for name, fail in FAILURES.items():
        canvas = Canvas(page, server, "blank-3d")
        page.route(ROUTE, fail, times=1)
        hold_a_new_wall(canvas)
        assert shapes(canvas) == expected, name
        canvas.release()
        canvas.expect_entry("constraints", ["z <= x + y"])


def test_the_route_takes_only_a_move_of_the_present_gesture(page, server):
    canvas = Canvas(page, server, "blank-3d")
    with page.expect_request(ROUTE) as first:
        hold_a_new_wall(canvas)
    url, sent = first.value.url, first.value.post_data_json

    def status(body):
        return page.request.post(url, data=body).status

    assert status(sent) == 200
    assert status(sent | {"session": "nobody"}) == 410
    for wrong in ("not JSON", [], sent | {"message": sent["message"] | {"done": True}}):
        assert status(wrong) == 400
    assert status(sent | {"message": {"kind": "control", "key": "undo", "done": False}}) == 400
    canvas.release()
    assert status(sent) == 410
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
