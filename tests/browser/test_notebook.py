"""What only a notebook does, in a real JupyterLab. The tests that ask for `host` cover its canvas."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.canvas import Canvas
from tests.browser.harness import ROOT

_RUN_IN_KERNEL = """async (code) => {
  const request = jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({ code });
  const { status, evalue } = (await request.done).content;
  return evalue ?? status;
}"""


def run(page, code):
    assert page.evaluate(_RUN_IN_KERNEL, code) == "ok"


def wall(within):
    return within.get_by_role("textbox", name="Wall 1")


def test_the_example_runs_and_its_two_widgets_stay_apart(page, notebook):
    shutil.copy(ROOT / "examples" / "explore.ipynb", notebook.folder)
    notebook.run_all(page, "explore.ipynb")
    page.set_viewport_size({"width": 1540, "height": 2600})
    canvases = page.locator(".live[data-ready]")
    expect(canvases).to_have_count(2)
    first, second = canvases.all()
    expect(first.locator(".verdict")).to_have_attribute("data-rung", "other_features")
    expect(page.locator(".jp-OutputArea-output pre").first).to_contain_text("The team reaches")
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)

    cells, untouched = page.locator(".jp-Cell").count(), first.inner_text()
    second.get_by_role("button", name="Examples").click()
    expect(first.get_by_role("dialog")).to_have_count(0)
    second.get_by_role("button", name="Five agents vote").click()
    expect(second.locator(".title")).to_contain_text("Five agents vote")
    # Each of these letters is a command to JupyterLab.
    page.keyboard.type("abdd")
    page.keyboard.press("Control+z")
    expect(second.locator(".title")).not_to_contain_text("Five agents vote")
    assert (page.locator(".jp-Cell").count(), first.inner_text()) == (cells, untouched)
    first.get_by_role("button", name="Undo").click()
    expect(first.locator(".verdict")).to_have_attribute("data-rung", "expanding")
    run(page, "assert widget.analysis.expanding and widget.scene == aggviz.example('support-expansion')")


def test_two_views_of_one_widget_agree_and_save_a_file_once(page, notebook):
    canvas = Canvas(page, notebook, "blank-3d")
    run(page, "widget.scene = widget.scene.set('constraints', ['z <= x'])")
    expect(wall(page)).to_have_value("z ≤ x")
    page.evaluate("jupyterapp.commands.execute('notebook:create-output-view')")
    expect(canvas.verdict).to_have_count(2)
    first, second = page.locator(".live").all()
    wall(second).fill("z <= 2 y")
    page.keyboard.press("Enter")
    expect(wall(first)).to_have_value("z ≤ 2 y")
    saved = []
    page.on("download", lambda download: saved.append(download))
    first.get_by_role("button", name="Share").click()
    expect(first.get_by_role("textbox", name="Link")).to_have_count(0)
    first.get_by_role("button", name="Scene file To open").click()
    first.get_by_role("button", name="Undo").click()
    expect(wall(second)).to_have_value("z ≤ x")
    assert len(saved) == 1


@pytest.mark.parametrize("restart", [False, True], ids=["busy", "restarted"])
def test_it_says_when_it_waits_for_the_kernel(page, notebook, restart):
    canvas = Canvas(page, notebook, "blank-3d")
    kernel = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
    pause = f"void {kernel}.requestExecute({{code: 'import time; time.sleep(7)'}})"
    page.evaluate(f"{kernel}.restart()" if restart else pause)
    page.get_by_role("button", name="Add a wall").click()
    expect(page.locator(".waiting")).to_contain_text("Waiting for the kernel")
    if not restart:
        canvas.settle()
        expect(page.locator(".waiting")).to_be_hidden()
        run(page, "assert len(widget.scene.constraints) == 1")
