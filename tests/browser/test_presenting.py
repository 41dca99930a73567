import re
import struct

from click.testing import CliRunner
from playwright.sync_api import expect

from aggviz.cli import main
from tests.browser.canvas import Canvas
from tests.browser.hosts import ADDRESSED_HOSTS
from tests.known import AWKWARD_NAMES, awkward_scene


@ADDRESSED_HOSTS
def test_a_link_opens_a_presentation_that_reveals_layers_one_by_one(page, host):
    canvas = Canvas(page, host, "support-expansion", "&present=1&layers=cone,elicitable,agents&camera=10,30")
    expect(page.get_by_role("button", name="Examples")).to_have_count(0)
    assert canvas.board("space").get_attribute("data-camera").startswith("10.0,30.0")
    expect(canvas.verdict).to_contain_text("Your prediction")
    expect(page.locator(".team")).to_have_count(0)
    page.keyboard.press("PageDown")
    expect(page.locator(".team")).to_have_count(3)
    for key in ("ArrowRight", "Space", "ArrowDown"):
        page.keyboard.press(key)
    canvas.expect_rung("expanding")
    page.keyboard.press("ArrowLeft")
    expect(canvas.verdict).to_contain_text("Your prediction")
    # The button that was clicked last does not take the key.
    page.get_by_role("button", name="Hide all").click()
    page.keyboard.press("Space")
    page.wait_for_url(re.compile("layers=cone(&|$)"))
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Examples").click()
    page.get_by_role("button", name="Only blockchain papers").click()
    canvas.expect_rung("expanding")
    assert canvas.board("space").get_attribute("data-camera").startswith("16.0,25.0")
    reset = page.get_by_role("button", name="Reset view")
    expect(reset).to_be_hidden()
    page.get_by_role("button", name="Zoom in").dblclick()
    reset.click()
    expect(canvas.board("space")).to_have_attribute("data-camera", re.compile(r",1(\.0)?$"))


def test_a_presenter_sees_what_changed_since_before_and_can_undo_it(page, host):
    canvas = Canvas(page, host, "support-expansion")
    page.get_by_role("button", name="Present", exact=True).click()
    page.get_by_role("button", name="Hide all").click()
    expect(canvas.verdict).to_contain_text("Your prediction")
    for _ in range(8):
        page.keyboard.press("Space")
    canvas.expect_rung("expanding")
    page.get_by_role("button", name="Pin as “before”").click()
    expect(canvas.verdict).to_contain_text("nothing has changed yet")
    x, y = canvas.place_of("features", "features/2")
    canvas.drag((x, y), (x - 70, y + 70))
    expect(canvas.verdict).to_contain_text("the features changed; the verdict went from")
    page.keyboard.press("Control+z")
    expect(canvas.verdict).to_contain_text("nothing has changed yet")
    page.get_by_role("button", name="Redo").click()
    expect(canvas.verdict).to_contain_text("the features changed")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Examples")).to_be_visible()


def test_a_shared_report_works_offline_and_opens_again(page, host, tmp_path):
    canvas = Canvas(page, host, awkward_scene())
    page.get_by_role("button", name="Share").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Report One page").click()
    report = tmp_path / "report.html"
    download.value.save_as(report)

    page.context.set_offline(True)
    page.goto(report.as_uri())
    expect(page.get_by_role("heading", level=1)).to_have_text("</script><b>title</b>")
    for name in AWKWARD_NAMES:
        expect(canvas.board("space")).to_contain_text(name)
    axis = canvas.board("space").locator("polyline").first
    points = axis.get_attribute("points")
    canvas.hold(canvas.on_screen("space", (400, 60)), canvas.on_screen("space", (300, 90)))
    page.mouse.up()
    assert axis.get_attribute("points") != points
    page.get_by_role("button", name="Play the path").click()
    expect(page.locator(".transport output")).to_contain_text("Step 1 of")
    assert CliRunner().invoke(main, ["check", str(report)]).stdout.startswith(f"{report}: </script><b>title</b>")


def test_any_view_saves_as_a_png(page, host):
    Canvas(page, host)
    with page.expect_download() as download:
        page.locator('[data-png="space"]').click()
    image = download.value.path().read_bytes()
    assert image.startswith(b"\x89PNG")
    assert struct.unpack(">II", image[16:24]) == (1760, 1680)
