"""The installed command, away from the checkout."""

import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from aggviz.app.pages import PAGES
from tests.browser.canvas import Canvas
from tests.browser.harness import ROOT, Server
from tests.browser.running import script_ended

pytestmark = pytest.mark.install


def run(*command, **options):
    subprocess.run(list(map(str, command)), check=True, **options)


def wheel(folder):
    run(sys.executable, "-m", "uv", "build", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the tree as it stands, so that changes not yet committed are tested too."""
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", ".venv", "build", ".*_cache", "__pycache__"))
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-C", folder)
    for command in (("init", "-q"), ("add", "."), ("commit", "-qm", "Test")):
        run(*git, *command)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_app_draws_a_wall_from_any_folder(source, page, tmp_path):
    places = {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")}
    install = (sys.executable, "-m", "uv", "tool", "install", "--python", sys.executable)
    run(*install, source(tmp_path / "source"), env=os.environ | places, cwd=tmp_path)
    command = shutil.which("aggviz", path=tmp_path / "bin")
    with Server([command], cwd=tmp_path) as server:
        canvas = Canvas(page, server, "blank-3d")
        canvas.draw_on_triangle((0.4, 0.1, 0.5), (0.1, 0.4, 0.5))
        canvas.expect_entry("constraints", ["z <= x + y"])
        # The theme shows that the packaged settings were read, and with them the ban on usage statistics.
        expect(page.get_by_test_id("stApp")).to_have_css("color", "rgb(28, 36, 48)")
        for name in list(PAGES)[1:]:
            page.goto(f"{server.url}/{name}")
            expect(page.get_by_role("heading").first).to_be_visible()
            script_ended(page)
            expect(page.get_by_test_id("stException")).to_have_count(0)
    if source is wheel:
        # With an empty runtime folder, so that its own pip must fetch.
        run(command, "publish", "--runtime", "runtime", "-o", "page.html", cwd=tmp_path)
        page.goto((tmp_path / "page.html").as_uri())
        canvas.settle()
        page.get_by_role("button", name="Flip wall 1").first.click()
        expect(page.get_by_role("textbox", name="Wall 1")).to_have_value("delay ≥ storm + strike")
