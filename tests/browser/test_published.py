"""What only a published page does. The tests that ask for `host` cover its canvas."""

import json
import secrets
from html import escape

import pytest
from PIL import Image
from playwright.sync_api import expect

from aggviz import Scene, example
from aggviz.scene.links import fits_in_link, pack
from tests.browser.canvas import Canvas
from tests.browser.harness import SCREEN, Server, publish, static_site
from tests.browser.hosts import PublishedFile
from tests.known import AWKWARD_NAMES, awkward_scene

WALL = ((0.4, 0.1, 0.5), (0.1, 0.4, 0.5))


def expect_live(within):
    expect(within.locator(".live[data-ready]:not([data-busy])")).to_be_visible()


def scene_file(folder, name, written):
    (folder / name).write_text(json.dumps(written), encoding="utf-8")
    return folder / name


def retype(within, name, text):
    field = within.get_by_role("textbox", name=name, exact=True)
    field.fill(text)
    field.press("Enter")
    expect_live(within)


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """A course's site, with the gallery published deep within it. Gives the folder, and the page's address."""
    root = tmp_path_factory.mktemp("site")
    publish(root / "a course" / "week.1")
    with static_site(root) as address:
        yield root, f"{address}/a%20course/week.1/"


def test_the_picture_and_verdict_show_before_the_runtime_has_come(page, site):
    waiting = []
    page.route("**/*.bin", lambda route: waiting.append(route))
    page.goto(site[1])
    expect(page.locator(".verdict")).to_contain_text("The team reaches what no single agent can")
    expect(page.locator("svg[data-board]:visible")).to_have_count(3)
    expect(page.locator("#progress")).to_contain_text("Starting")
    expect(page.get_by_role("textbox", name="Wall 1")).to_be_disabled()
    expect(page.locator("[data-ready]")).to_have_count(0)
    still = page.locator('svg[data-board="space"]').bounding_box()
    for route in waiting:
        route.continue_()
    expect_live(page)
    expect(page.locator("#progress")).to_be_hidden()
    assert page.locator('svg[data-board="space"]').bounding_box() == still
    assert page.url == site[1]


def test_a_link_never_shows_the_first_scenes_verdict_as_its_own(page, site):
    waiting = []
    page.route("**/*.bin", lambda route: waiting.append(route))
    page.goto(f"{site[1]}?scene={pack(example('tied-edge'))}")
    expect(page.locator("#progress")).to_contain_text("Opening the scene in this link")
    expect(page.locator(".verdict")).to_be_hidden()
    for route in waiting:
        route.abort()
    expect(page.locator("#trouble")).to_contain_text("did not arrive")
    expect(page.locator("#trouble")).to_contain_text("not the one in your link")
    page.unroute("**/*.bin")
    page.reload()
    expect(page.locator(".title")).to_contain_text("A tie")


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("delete window.WebAssembly", "no WebAssembly"),
        ("delete window.Worker", "damaged or blocked"),
        (None, "Scripts are off"),
    ],
    ids=["no WebAssembly", "no worker", "no scripts"],
)
def test_without_its_runtime_it_is_a_report(browser, published, script, cause):
    with browser.new_context(viewport=SCREEN, java_script_enabled=bool(script), offline=True) as context:
        page = context.new_page()
        page.add_init_script(script or ";")
        page.goto(published.address)
        expect(page.get_by_role("heading", name="Assumptions")).to_be_visible()
        expect(page.locator(".verdict:visible")).to_contain_text("The team reaches what no single agent can")
        expect(page.locator("svg[data-board]:visible")).to_have_count(3)
        expect(page.get_by_role("textbox")).to_have_count(0)
        assert cause in "".join(page.locator(".trouble").all_inner_texts())


def test_a_damaged_runtime_leaves_a_report_and_a_folder_says_that_it_needs_a_server(page, site):
    root, address = site
    page.route("**/pyodide.asm.wasm*", lambda route: route.fulfill(body=b"a proxy's error page"))
    page.goto(address)
    expect(page.locator("#trouble")).to_contain_text("could not start")
    page.goto((root / "a course" / "week.1" / "index.html").as_uri())
    expect(page.locator("#trouble")).to_contain_text("only from a web server")
    expect(page.get_by_role("heading", name="Assumptions")).to_be_visible()


def test_reload_back_and_forward_keep_each_edit(page, published):
    canvas = Canvas(page, published, "blank-3d", "&course=7")
    entries = page.evaluate("history.length")
    canvas.draw_on_triangle(*WALL)
    canvas.drag(canvas.on_screen("space", (400, 60)), canvas.on_screen("space", (330, 100)))
    turned = canvas.board("space").get_attribute("data-camera").split(",")[0]
    assert page.evaluate("history.length") == entries + 1
    assert "course=7" in page.url
    page.reload()
    canvas.settle()
    wall = page.get_by_role("textbox", name="Wall 1")
    expect(wall).to_have_value("z ≤ x + y")
    assert float(canvas.board("space").get_attribute("data-camera").split(",")[0]) == pytest.approx(float(turned))
    page.go_back()
    expect(wall).to_have_count(0)
    page.go_forward()
    expect(wall).to_have_value("z ≤ x + y")


def test_a_scene_too_long_for_a_link_outlasts_a_reload(page, published, tmp_path):
    scene = example("tied-edge").set("agents/0/name", "first").set("note", secrets.token_hex(8000))
    assert not fits_in_link(scene)
    canvas = Canvas(page, published)
    page.locator("input[type=file]").set_input_files(scene_file(tmp_path, "long.json", scene.to_dict()))
    expect(page.locator(".title")).to_contain_text("A tie")
    assert "scene=" not in page.url
    page.reload()
    canvas.settle()
    expect(page.get_by_role("textbox", name="Name of agent 1")).to_have_value("first")


def test_a_folder_asks_only_for_its_own_files_and_its_links_open(page, site):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(site[1])
    expect_live(page)
    retype(page, "Wall 1", "delay <= 2 storm")
    page.get_by_role("button", name="Share").click()
    link = page.get_by_role("textbox", name="Link to present").input_value()
    assert link.startswith(f"{site[1]}?present=1&scene=")
    page.goto(link)
    expect(page.get_by_role("button", name="Leave")).to_be_visible()
    expect(page.locator(".verdict")).to_contain_text("The team adds nothing new")
    assert all(url.startswith((site[1], "data:")) for url in asked)


def test_it_works_in_a_frame_and_leaves_back_to_the_page_around_it(page, site, published):
    root, address = site
    (root / "page.html").write_bytes(published.file.read_bytes())
    frames = f'<iframe src="{escape(address)}" width="1300" height="700"></iframe>'
    frames += '<iframe src="page.html" width="1300" height="700" sandbox="allow-scripts"></iframe>'
    (root / "index.html").write_text(f'<!doctype html><link rel="icon" href="data:,">{frames}')
    page.goto(address.partition("/a%20")[0])
    entries = page.evaluate("history.length")
    for frame in page.main_frame.child_frames:
        expect_live(frame)
        retype(frame, "Wall 1", "delay <= 2 storm")
        expect(frame.locator(".verdict")).to_contain_text("The team adds nothing new")
    assert (len(page.frames), page.evaluate("history.length")) == (3, entries)


def test_given_scenes_replace_the_gallery_and_their_names_stay_text(page, tmp_path):
    page.on("dialog", lambda dialog: pytest.fail("a name ran as a script"))
    awkward = awkward_scene() | {"note": "</noscript><!--<script></style></fieldset><img src=x onerror=alert(1)>"}
    files = scene_file(tmp_path, "a.json", awkward), scene_file(tmp_path, "b.json", example("tied-edge").to_dict())
    own = PublishedFile(tmp_path / "own.html", *files)
    page.goto(own.address)
    for _ in ("still", "live"):
        expect(page.locator(".title")).to_have_text(f"{awkward['title']} {awkward['note']}")
        for name in AWKWARD_NAMES:
            expect(page.locator('svg[data-board="space"]')).to_contain_text(name)
        expect_live(page)
    page.get_by_role("button", name="Examples").click()
    expect(page.locator(".shelves button")).to_have_text([awkward["title"], example("tied-edge").title])
    page.locator(".shelves button").last.click()
    expect(page).to_have_title(example("tied-edge").title)
    page.goto(f"{own.address}?present=1")
    expect(page.locator(".presenting .title")).to_contain_text(awkward["title"])
    page.add_init_script("delete window.WebAssembly")
    page.goto(own.address)
    expect(page.get_by_role("heading", level=1)).to_have_text(awkward["title"])
    expect(page.locator("img")).to_have_count(0)


def test_share_saves_a_live_page_each_time_which_open_reads_back(page, server, tmp_path):
    canvas, file = Canvas(page, server, "blank-3d", "&camera=40,10"), tmp_path / "live.html"
    saved = []
    page.on("download", lambda download: saved.append(download))
    for _ in range(2):
        page.get_by_role("button", name="Share").click()
        with page.expect_download(timeout=180_000) as download:
            page.get_by_role("button", name="Live page").click()
        download.value.save_as(file)
        canvas.settle()
        if len(saved) == 1:
            canvas.draw_on_triangle(*WALL)
    Canvas(page, server, "tied-edge")
    page.locator("input[type=file]").set_input_files(file)
    canvas.expect_entry("constraints", ["z <= x + y"])
    assert len(saved) == 2

    page.context.set_offline(True)
    page.goto(file.as_uri())
    expect_live(page)
    expect(page.get_by_role("textbox", name="Wall 1")).to_have_value("z ≤ x + y")
    assert canvas.board("space").get_attribute("data-camera").startswith("40.0,10.0")


def test_the_app_says_why_it_cannot_make_a_live_page(page, tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "empty" / "npm").write_text("#!/bin/sh\necho 'npm error no network' >&2; exit 1")
    (tmp_path / "empty" / "npm").chmod(0o755)
    with Server(environment={"AGGVIZ_RUNTIME": str(tmp_path / "runtime"), "PATH": str(tmp_path / "empty")}) as server:
        canvas = Canvas(page, server, "blank-3d")
        page.get_by_role("button", name="Share").click()
        page.get_by_role("button", name="Live page").click()
        expect(page.get_by_role("alert").filter(has_text="could not be made")).to_contain_text("no network")
        canvas.draw_on_triangle(*WALL)
        canvas.expect_entry("constraints", ["z <= x + y"])


def test_share_makes_a_png_of_one_view_with_no_renderer(page, published):
    canvas = Canvas(page, published, "late-flight")
    page.get_by_role("button", name="Share").click()
    page.get_by_label("View in the figure").select_option("space")
    canvas.settle()
    with page.expect_download() as download:
        page.get_by_role("group", name="Figure").get_by_role("button", name="PNG").click()
    assert download.value.suggested_filename == "will-the-flight-be-late-space.png"
    with Image.open(download.value.path()) as picture:
        assert (picture.format, picture.width) == ("PNG", 1800)
        assert picture.convert("L").getextrema()[0] < 100


def test_a_conditional_works_and_a_scene_that_needs_a_solver_says_so(page, site):
    page.goto(f"{site[1]}?scene={pack(example('conditional'))}")
    expect_live(page)
    retype(page, "trader: both", "0.15")
    expect(page.locator(".verdict")).to_contain_text("These probabilities fit together")
    names = [f"q{index}" for index in range(30)]
    large = example("ladder").to_dict() | {"dimensions": names, "agents": [{"output": [0.5] * 30}]}
    large |= {"aggregation": {"rule": "addition"}, "relations": [" or ".join(names)]}
    page.goto(f"{site[1]}?scene={pack(Scene.from_dict(large))}")
    expect(page.get_by_text("needs the aggviz app")).to_be_visible()
