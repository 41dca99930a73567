import os
import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.harness import PHONE, SCREEN, Firefox, Server, launch_chromium
from tests.browser.hosts import JupyterLab, PublishedFile

expect.set_options(timeout=30_000)
_DELAY_MESSAGES = """
for (const [channel, name] of [[WebSocket.prototype, "send"], [Worker.prototype, "postMessage"]]) {
    const send = channel[name];
    channel[name] = function (...message) { setTimeout(() => send.apply(this, message), 150); };
}"""


def _lacking(reason):
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        if chromium is None:
            _lacking("no Chromium on PATH or in Playwright: run `playwright install chromium`")
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def server(browser):
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def published(browser, tmp_path_factory):
    return PublishedFile(tmp_path_factory.mktemp("published") / "page.html")


@pytest.fixture(scope="session")
def notebook(browser, tmp_path_factory):
    with JupyterLab(tmp_path_factory.mktemp("notebook")) as running:
        yield running


@pytest.fixture(params=["server", "published", "notebook"])
def host(request):
    """A test that asks for this runs in the app, in a published file with the network refused, and in JupyterLab."""
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def desktop(browser):
    """Shared for its cache of Streamlit's scripts. Each visitor clears what it has kept."""
    return browser.new_context(viewport=SCREEN)


@contextmanager
def _visitor(context):
    """A fresh tab. The test fails if the page throws, shows a traceback or asks the outside for anything."""
    page = context.new_page()
    faults, origins = [], set()

    def note_if_outside(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:", "file:")):
            faults.append(request.url)

    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("framenavigated", lambda frame: origins.update(re.findall("^file://|^http://[^/]+", frame.url)))
    page.on("request", note_if_outside)
    yield page
    for tab in context.pages:
        faults += tab.get_by_test_id("stException").all_inner_texts()
        tab.close()
    cleaner = context.new_cdp_session(context.new_page())
    for origin in origins:
        cleaner.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "local_storage"})
    context.pages[0].close()
    context.set_offline(False)
    assert not faults


@pytest.fixture
def page(desktop):
    with _visitor(desktop) as page:
        yield page


@pytest.fixture
def slow_page(page):
    """A visitor far from the server, whose every answer comes 150 ms late."""
    page.add_init_script(_DELAY_MESSAGES)
    return page


@pytest.fixture
def phone(browser):
    with browser.new_context(viewport=PHONE, has_touch=True, is_mobile=True) as context, _visitor(context) as page:
        yield page


@pytest.fixture
def firefox(tmp_path):
    """It has only `goto`, `evaluate` and `use_mouse`. The test fails if the page throws."""
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        _lacking("no Firefox on PATH")
    with Firefox(path, tmp_path) as running:
        yield running
    assert not running.faults
