import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.harness import SCREEN, Server, launch_chromium

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        if chromium is None:
            reason = "no Chromium on PATH or in Playwright: run `playwright install chromium`"
            if os.environ.get("CI"):
                pytest.fail(reason)
            pytest.skip(reason)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def server(browser):
    with Server() as running:
        yield running


@pytest.fixture
def page(browser):
    """A fresh visitor. The test fails if the page throws, shows a traceback or asks the outside for anything."""
    context = browser.new_context(viewport=SCREEN)
    page = context.new_page()
    faults = []

    def note_if_outside(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:", "file:")):
            faults.append(request.url)

    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("request", note_if_outside)
    yield page
    faults += page.get_by_test_id("stException").all_inner_texts()
    context.close()
    assert not faults
