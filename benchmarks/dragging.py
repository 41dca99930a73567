"""A feature arrow and a wall dragged in Chromium, on the real Explore page and on the bare component."""

import time
from math import cos, sin

import numpy as np
from playwright.sync_api import sync_playwright

from aggviz.scene.gallery import FIRST_SCREEN, example
from aggviz.scene.links import pack
from benchmarks.servers import baseline
from tests.browser.harness import SCREEN, Server, launch_chromium

HANDLE = 'svg[data-board="features"] [data-handle="features/2"] .reach'
WALL = 'svg[data-board="triangle"] [data-handle="walls/0/1"] .reach'
_TURN = 10
_FRAME_SECONDS = 1 / 60

# A move is answered once Python's picture for it has been put on the page and painted.
_TIME_MOVES = """(root) => {
  window.delays = [];
  root.addEventListener("pointerrawupdate", ({ timeStamp }) => {
    window.answered = new Promise((resolve) => {
      const watcher = new MutationObserver(() => {
        if ("busy" in root.dataset) return;
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(delays.push(performance.now() - timeStamp))));
      });
      watcher.observe(root, { attributeFilter: ["data-busy"] });
    });
  });
}"""
_WATCH_FRAMES = """(root, selector) => {
  let pointer = null;
  window.watched = [];
  root.addEventListener("pointermove", (event) => (pointer = event));
  const look = (time) => {
    const box = root.querySelector(selector).getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    if (pointer) watched.push([time, Math.hypot(x - pointer.clientX, y - pointer.clientY)]);
    requestAnimationFrame(look);
  };
  look();
}"""


def held_page(browser, url, handle=HANDLE):
    """A page on which the handle is held, and a circle of places to drag it through."""
    page = browser.new_page(viewport=SCREEN)
    page.goto(url)
    page.locator(f".live[data-ready] {handle}").wait_for()
    page.wait_for_timeout(1500)
    box = page.locator(handle).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    # Alt turns snapping off, so that every move gives a scene that has not been seen.
    page.keyboard.down("Alt")
    return page, lambda step: (x - 70 + 55 * cos(0.37 * step), y + 70 + 55 * sin(0.37 * step))


def delays(browser, targets, moves, longest_wait=_FRAME_SECONDS):
    """The pages take turns, so that a busy spell of the machine falls on all alike.

    A hand moves at any moment of a frame. With no wait, each move comes just after one, and so takes whole frames.
    """
    waits = np.random.default_rng(0).uniform(0, longest_wait, _TURN + moves)
    held = {name: held_page(browser, *target) for name, target in targets.items()}
    for page, _ in held.values():
        page.locator(".live").evaluate(_TIME_MOVES)
    for first in range(0, _TURN + moves, _TURN):
        for page, place in held.values():
            for step in range(first, first + _TURN):
                time.sleep(waits[step])
                page.mouse.move(*place(step))
                page.evaluate("answered")
    found = {}
    for name, (page, _) in held.items():
        # The first turn is a warm-up.
        times = page.evaluate("delays")[_TURN:]
        found[name] = {"median_ms": np.median(times), "p95_ms": np.percentile(times, 95)}
        page.close()
    return found


def following(browser, url, moves):
    """Moves as fast as the browser takes them, without waiting for Python."""
    page, place = held_page(browser, url)
    page.locator(".live").evaluate(_WATCH_FRAMES, HANDLE)
    for step in range(moves):
        page.mouse.move(*place(step / 4))
    times, gaps = np.array(page.evaluate("watched")).T
    page.close()
    return {"frames": len(gaps), "behind": int((gaps > 2).sum()), "per_second": 1000 / np.diff(times).mean()}


def measure(moves=150):
    with sync_playwright() as playwright, Server() as app, baseline("one_shape") as bare:
        browser = launch_chromium(playwright)
        flat = f"{app.url}/?panels=outputs,features&scene={pack(example(FIRST_SCREEN))}"
        targets = {"feature": (app.url, HANDLE), "wall": (app.url, WALL), "without_3d": (flat, WALL)}
        targets["bare"] = (bare.url, HANDLE)
        return delays(browser, targets, moves) | {
            "in_step": delays(browser, {name: targets[name] for name in ("wall", "bare")}, moves, longest_wait=0),
            "following": following(browser, app.url, 2 * moves),
            "bare_following": following(browser, bare.url, 2 * moves),
        }
