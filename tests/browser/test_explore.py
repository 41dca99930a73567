import json

import pytest
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg

from aggviz import analyse, example
from aggviz.app.masthead import QUESTION
from aggviz.canvas.boards.frames import BUDGET_TRIANGLE, Scales
from aggviz.canvas.boards.stage import Stage
from aggviz.canvas.view import View
from aggviz.scene.links import pack
from tests.browser.canvas import Canvas
from tests.browser.harness import SCREEN, Server
from tests.browser.hosts import ADDRESSED_HOSTS
from tests.known import AWKWARD_NAMES, awkward_scene


def stage_of(name):
    analysis = analyse(example(name))
    return Stage(analysis, View(), Scales.fit(analysis))


def test_the_verdict_and_all_three_views_show_without_scrolling(page, server):
    page.goto(server.url)
    expect(page.locator(".verdict")).to_contain_text("The team reaches what no single agent can")
    boxes = [board.bounding_box() for board in page.locator("svg[data-board]").all()]
    assert len(boxes) == 3
    assert all(box["y"] + box["height"] <= SCREEN["height"] for box in boxes)


def test_draw_flip_and_delete_a_wall_in_3d_with_one_undo_each(page, host):
    canvas = Canvas(page, host, "blank-3d")
    canvas.draw_on_triangle((0.4, 0.1, 0.5), (0.1, 0.4, 0.5))
    canvas.expect_entry("constraints", ["z <= x + y"])
    page.mouse.move(*canvas.place_of("triangle", "walls/0/1"))
    page.locator('[data-action="flip/0"]').click()
    canvas.expect_entry("constraints", ["z >= x + y"])
    canvas.handle("triangle", "walls/0/0").press("Delete")
    canvas.expect_entry("constraints", None)
    page.keyboard.press("Control+z")
    canvas.expect_entry("constraints", ["z >= x + y"])
    for expected in (["z <= x + y"], None):
        page.get_by_role("button", name="Undo").click()
        canvas.expect_entry("constraints", expected)
    page.get_by_role("button", name="Redo").click()
    canvas.expect_entry("constraints", ["z <= x + y"])
    expect(page.get_by_role("textbox", name="Wall 1")).to_have_value("z ≤ x + y")


def test_draw_and_turn_a_wall_in_2d(page, server):
    canvas, frame = Canvas(page, server, "blank-2d"), stage_of("blank-2d").quadrant
    canvas.drag(
        canvas.on_screen("quadrant", frame.spot((0.05, 0.05))), canvas.on_screen("quadrant", frame.spot((0.4, 0.8)))
    )
    canvas.expect_entry("constraints", ["y <= 2 x"])
    canvas.drag(canvas.place_of("quadrant", "walls/0/1"), canvas.on_screen("quadrant", frame.spot((0.3, 0.9))))
    canvas.expect_entry("constraints", ["y <= 3 x"])


@pytest.mark.parametrize(
    ("name", "handle", "to", "before", "after"),
    [
        ("support-expansion", "features/2", (0.3, 0.3), "expanding", "other_features"),
        ("mechanism-without-power", "features/0", (1.2, 1.2), "mechanism_only", "no_mechanism"),
    ],
)
def test_the_picture_follows_a_feature_arrow_before_release(page, server, name, handle, to, before, after):
    canvas = Canvas(page, server, name)
    canvas.expect_rung(before)
    canvas.hold(
        canvas.place_of("features", handle), canvas.on_screen("features", stage_of(name).feature_frame.spot(to))
    )
    expect(canvas.handle("features", handle)).to_contain_text(f"({to[0]:g}, {to[1]:g})")
    canvas.expect_rung(after)
    assert canvas.scene == example(name)
    canvas.release()
    canvas.expect_entry(f"features/0/{handle[-1]}", to[0])
    page.get_by_role("button", name="Undo").click()
    canvas.expect_entry("features", example(name).get("features"))
    canvas.expect_rung(before)


def test_a_handle_in_the_3d_view_moves_the_wall_and_not_the_camera(page, host):
    canvas = Canvas(page, host)
    space = canvas.board("space")
    canvas.drag(canvas.on_screen("space", (400, 60)), canvas.on_screen("space", (430, 85)))
    camera = space.get_attribute("data-camera")
    assert not camera.startswith("16.0,")
    axes = space.locator("polyline").first.get_attribute("points")
    x, y = canvas.place_of("space", "walls/0/0")
    canvas.hold((x, y), (x - 35, y - 15))
    expect(canvas.handle("triangle", "walls/0/0")).not_to_contain_text("blockchain ≤ cryptography + systems")
    assert canvas.place_of("space", "walls/0/0") == pytest.approx((x - 35, y - 15), abs=2)
    canvas.release()
    assert canvas.scene.constraints != example().constraints
    assert space.get_attribute("data-camera") == camera
    assert space.locator("polyline").first.get_attribute("points") == axes


def test_the_browser_turns_the_view_as_python_draws_it(page, server):
    canvas = Canvas(page, server)
    canvas.hold(canvas.on_screen("space", (400, 60)), canvas.on_screen("space", (330, 100)))
    turned = canvas.place_of("space", "outputs/0")
    canvas.release()
    page.reload()
    canvas.settle()
    assert canvas.place_of("space", "outputs/0") == pytest.approx(turned, abs=1)


def test_a_restart_loses_no_finished_edit(page):
    with Server() as server:
        canvas = Canvas(page, server, "blank-3d")
        canvas.draw_on_triangle((0.4, 0.1, 0.5), (0.1, 0.4, 0.5))
        canvas.expect_entry("constraints", ["z <= x + y"])
        start, end = (canvas.on_screen("triangle", BUDGET_TRIANGLE.spot(p)) for p in ((0.1, 0.5, 0.4), (0.4, 0.5, 0.1)))
        canvas.hold(start, end)
        server.stop()
        page.mouse.up()
        server.start()
        canvas.expect_entry("constraints", ["z <= x + y", "y <= x + z"])
        wall = page.get_by_role("textbox", name="Wall 2")
        wall.fill("y <= 2")
        server.stop()
        # Streamlit would by now have put a dialog over the page.
        page.wait_for_timeout(5000)
        page.keyboard.type(" x\n")
        server.start()
        canvas.expect_entry("constraints", ["z <= x + y", "y <= 2 x"])
        page.reload()
        expect(wall).to_have_value("y ≤ 2 x")


def test_an_edit_sent_into_a_dropped_connection_arrives_once(page, server):
    connections, dropping = [], []

    def relay(socket):
        connections.append(socket)
        upstream = socket.connect_to_server()

        def forward(message):
            if socket not in dropping:
                upstream.send(message)

        socket.on_message(forward)

    page.route_web_socket("**/stream", relay)
    canvas = Canvas(page, server, "blank-3d")
    canvas.hold(*(canvas.on_screen("triangle", BUDGET_TRIANGLE.spot(p)) for p in ((0.4, 0.1, 0.5), (0.1, 0.4, 0.5))))
    dropping += connections
    page.mouse.up()
    connections[-1].close()
    canvas.expect_entry("constraints", ["z <= x + y"])
    assert len(connections) > len(dropping)


def stall_gestures(page):
    """The canvas's own messages go nowhere until the returned list is cleared. The rest of the page still works."""
    stalled = [True]

    def relay(socket):
        upstream = socket.connect_to_server()

        def forward(message):
            if not (stalled and BackMsg.FromString(message).rerun_script.fragment_id):
                upstream.send(message)

        socket.on_message(forward)

    page.route_web_socket("**/stream", relay)
    return stalled


@pytest.mark.parametrize("released", [True, False])
def test_an_edit_outlives_a_rebuilt_canvas(page, server, released):
    stalled = stall_gestures(page)
    canvas = Canvas(page, server, "blank-3d")
    canvas.hold(*(canvas.on_screen("triangle", BUDGET_TRIANGLE.spot(p)) for p in ((0.4, 0.1, 0.5), (0.1, 0.4, 0.5))))
    if released:
        page.mouse.up()
    # This rebuilds the canvas, as Streamlit sometimes does after a restart.
    page.get_by_role("link", name=QUESTION).press("Enter")
    expect(canvas.verdict).to_have_count(0)
    stalled.clear()
    page.get_by_role("link", name="Explore", exact=True).first.press("Enter")
    canvas.expect_entry("constraints", ["z <= x + y"])


def test_an_unsent_edit_never_lands_on_another_scene(page, server):
    stalled = stall_gestures(page)
    canvas = Canvas(page, server, "blank-3d")
    canvas.hold(*(canvas.on_screen("triangle", BUDGET_TRIANGLE.spot(p)) for p in ((0.4, 0.1, 0.5), (0.1, 0.4, 0.5))))
    page.mouse.up()
    page.get_by_role("link", name="Measured").click()
    expect(page.locator(".headline")).to_be_visible()
    stalled.clear()
    page.get_by_role("button", name="Open its gallery scene").click()
    canvas.settle()
    assert canvas.scene == example("support-expansion")


def test_the_scene_survives_a_change_of_page(page, server):
    canvas = Canvas(page, server, "tied-edge")
    page.get_by_role("link", name=QUESTION).click()
    expect(canvas.verdict).to_have_count(0)
    page.wait_for_url("**/guide?scene=*")
    page.reload()
    page.get_by_role("link", name="Explore", exact=True).first.click()
    expect(page.locator(".title")).to_contain_text("A tie")


def test_keys_turn_a_reward_and_a_burst_is_one_undo(page, host):
    canvas = Canvas(page, host, "support-other-features")
    canvas.handle("features", "rewards/0").focus()
    for _ in range(5):
        page.keyboard.press("ArrowUp")
    canvas.expect_entry("agents/0/weights", [1, 1])
    expect(canvas.board("triangle")).to_contain_text("all tie for agent 1")
    expect(canvas.handle("features", "rewards/0")).to_be_focused()
    page.get_by_role("button", name="Undo").click()
    canvas.expect_entry("agents/0/weights", [1, 0])


def test_a_finger_pins_an_output_onto_a_wall(page, server):
    canvas = Canvas(page, server, "feasibility-expansion")
    touch = page.context.new_cdp_session(page)
    route = [
        canvas.place_of("triangle", "outputs/0"),
        canvas.on_screen("triangle", BUDGET_TRIANGLE.spot((0.26, 0.25, 0.49))),
    ]
    for kind, points in (("touchStart", route[:1]), ("touchMove", route[1:]), ("touchEnd", [])):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]})
    canvas.expect_entry("agents/0", {"output": [0.25, 0.25, 0.5]})


def test_a_slider_changes_the_verdict_while_held_and_locks_its_handle(page, host):
    canvas = Canvas(page, host, "parameters")
    x, y = canvas.place_of("features", "features/2")
    canvas.drag((x, y), (x - 60, y + 60))
    expect(page.locator(".notice")).to_contain_text("set by q")
    box = page.locator("[data-parameter]").bounding_box()
    canvas.hold(*((box["x"] + share * box["width"], box["y"] + box["height"] / 2) for share in (0.5, 0.15)))
    canvas.expect_rung("other_features")
    canvas.release()
    assert canvas.scene.get("parameters/q/value") < 0.5


def test_one_click_loads_features_that_make_it_count(page, server):
    canvas = Canvas(page, server, "support-other-features")
    page.get_by_role("button", name="Why?").click()
    page.locator('[data-action="load-features"]').click()
    canvas.expect_rung("expanding")


def test_the_player_names_the_set_behind_each_step(page, host):
    Canvas(page, host)
    for caption in ("Start", "implies(blockchain, cryptography) (0.5, 0, 0.5)", "implies(blockchain, systems)"):
        page.get_by_role("button", name="Next step").click()
        expect(page.locator(".transport output")).to_contain_text(caption)


@ADDRESSED_HOSTS
def test_a_damaged_link_says_so_until_another_scene_opens(page, host):
    page.goto(f"{host.address}?scene=eNqrVg")
    warning = page.get_by_role("alert").filter(has_text="This link is damaged")
    expect(warning).to_be_visible()
    page.get_by_role("button", name="Examples").click()
    page.get_by_role("button", name="Five agents vote").click()
    expect(warning).to_have_count(0)


def test_examples_and_files_open_and_the_scene_saves(page, host, tmp_path):
    canvas = Canvas(page, host)
    page.get_by_role("button", name="Examples").click()
    page.get_by_role("button", name="Five agents vote").click()
    expect(canvas.verdict).to_contain_text("could be removed")
    file = tmp_path / "mine.json"
    for text, shown in (("{", "mine.json: line 1"), (json.dumps(example("flat-cone").to_dict()), "A flat cone")):
        file.write_text(text)
        page.get_by_role("button", name="Examples").click()
        with page.expect_file_chooser() as chooser:
            page.get_by_text("Open a file…").click()
        chooser.value.set_files(file)
        expect(page.locator(".title, .fault").filter(has_text=shown)).to_be_visible()
    page.get_by_role("button", name="Share").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Scene file To open").click()
    assert json.loads(download.value.path().read_bytes()) == example("flat-cone").to_dict()


def test_names_stay_text_on_the_page(page, host):
    page.on("dialog", lambda dialog: pytest.fail("a name ran as a script"))
    canvas = Canvas(page, host, awkward_scene())
    page.get_by_role("button", name="Why?").click()
    for name in AWKWARD_NAMES:
        for place in (
            *map(canvas.board, ("triangle", "space", "features")),
            *map(page.locator, (".details", ".heads")),
        ):
            expect(place).to_contain_text(name)


def test_explore_answers_to_its_name(page, server):
    page.goto(f"{server.url}/explore?scene={pack(example('tied-edge'))}")
    expect(page.locator(".title")).to_contain_text("A tie")
    expect(page.get_by_role("dialog")).to_have_count(0)
