"""From starting the server to the first picture, against an empty Streamlit app."""

from statistics import median
from time import perf_counter

from playwright.sync_api import sync_playwright

from benchmarks.servers import baseline
from tests.browser.harness import SCREEN, Server, launch_chromium


def seconds_to(selector, server, browser):
    page = browser.new_page(viewport=SCREEN)
    start = perf_counter()
    with server:
        page.goto(server.url, wait_until="commit")
        page.wait_for_function("() => window.document.querySelector('[data-testid=stApp]')")
        page.evaluate(_UNTIL_SHOWN, selector)
        seconds = perf_counter() - start
    page.close()
    return seconds


# Playwright's own waiting backs off to half a second, which would blur the result.
_UNTIL_SHOWN = """async (selector) => {
  const roots = () => [document, ...Array.from(document.querySelectorAll("div"), (div) => div.shadowRoot ?? []).flat()];
  while (!roots().some((root) => root.querySelector(selector))) await new Promise((wake) => setTimeout(wake, 15));
}"""


def measure(runs=5):
    """Medians of alternating runs, each with a new server and an empty browser cache."""
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        pairs = [
            (seconds_to("[data-board]", Server(), browser), seconds_to(".stText", baseline("empty"), browser))
            for _ in range(runs)
        ]
    seconds, empty_seconds = zip(*pairs, strict=True)
    return {"seconds": median(seconds), "empty_seconds": median(empty_seconds)}
