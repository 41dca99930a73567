"""axe finds nothing serious on the canvas."""

import os
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.canvas import Canvas
from tests.browser.harness import PHONE
from tests.browser.hosts import ADDRESSED_HOSTS
from tests.browser.learn import Learn

AXE = "axe-core@4.14.1"
SERIOUS = """async (root) => (await axe.run(root, { resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 150)} ${node.failureSummary}`))"""


@pytest.fixture(scope="session")
def axe(tmp_path_factory):
    if not shutil.which("npm") and not os.environ.get("CI"):
        pytest.skip("no npm, with which to fetch axe")
    folder = tmp_path_factory.mktemp("axe")
    command = [shutil.which("npm"), "install", "--prefix", folder, "--ignore-scripts", "--no-audit", AXE]
    subprocess.run(command, check=True, capture_output=True)
    return folder / "node_modules/axe-core/axe.min.js"


@pytest.mark.parametrize("scheme", ["light", "dark"])
@ADDRESSED_HOSTS
def test_no_state_of_the_canvas_has_a_serious_fault(page, host, axe, scheme):
    page.emulate_media(color_scheme=scheme)
    canvas = Canvas(page, host, "late-flight")
    page.add_script_tag(path=axe)
    faults = set()

    def press(*names):
        for name in names:
            page.get_by_role("button", name=name).first.click()
            canvas.settle()

    def check():
        page.mouse.move(0, 0)
        faults.update(page.locator(".live").evaluate(SERIOUS))

    press("prompted for", "Features", "Dimensions", "More")
    page.get_by_label("Pick a relation").select_option("implies")
    page.get_by_label("New wall").fill("nonsense")
    press("Why?")
    expect(page.locator(".fault")).to_be_visible()
    check()
    for menu in ("Layers", "Share", "Examples"):
        press(menu)
        check()
    press("Four outcomes")
    check()
    press("Examples", "Five agents vote")
    check()
    press("Examples", "How much overlap?", "Present")
    check()
    press("Leave", "Walk me through it")
    page.set_viewport_size(PHONE)
    check()
    assert not faults, "\n".join(faults)


def test_no_screen_of_the_lessons_has_a_serious_fault(page, server, axe):
    learn, faults = Learn(page, f"{server.url}/learn"), set()
    page.add_script_tag(path=axe)
    for names in ((), ("3. Adding", "No", "Hint", "Glossary"), ("Step 4", "Finish"), ("Edit",)):
        for name in names:
            learn.press(name)
        page.mouse.move(0, 0)
        faults.update(page.locator(".live").evaluate(SERIOUS))
    assert not faults, "\n".join(faults)
