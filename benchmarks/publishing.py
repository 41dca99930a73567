"""A published page's start against a bare Pyodide's, and its drags against the app's."""

from pathlib import Path
from statistics import median
from string import Template
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from aggviz.publish import pins
from aggviz.publish.fetching import runtime_files
from benchmarks.dragging import HANDLE, WALL, delays
from tests.browser.harness import SCREEN, Server, launch_chromium, publish, static_site

_BASELINES = Path(__file__).parent / "baselines"
_NOTE_WHEN_LIVE = """window.whenLive = new Promise((resolve) => {
  const watcher = new MutationObserver(() => requestAnimationFrame(() => resolve(performance.now())));
  watcher.observe(document, { subtree: true, attributeFilter: ["data-ready"] });
})"""
_FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"


def write_bare_pyodide(folder):
    folder.mkdir()
    runtime = runtime_files(lambda step: None)
    for name in pins.PYODIDE_PACKAGE.hashes:
        (folder / name).write_bytes(runtime[name])
    page = Template((_BASELINES / "bare_pyodide.html").read_text())
    (folder / "index.html").write_text(page.safe_substitute(abi=pins.ABI))


def write_replaying(page, copy):
    script = (_BASELINES / "replay.js").read_text()
    html = page.read_text(encoding="utf-8")
    copy.write_text(html.replace("</head>", f"<script>{script}</script></head>", 1), encoding="utf-8")
    return copy.as_uri()


def start_seconds(browser, url):
    """To the first picture, and until it is live, with an empty cache."""
    page = browser.new_page(viewport=SCREEN)
    page.add_init_script(_NOTE_WHEN_LIVE)
    page.goto(url, wait_until="commit")
    live, picture = page.evaluate("whenLive"), page.evaluate(_FIRST_PAINT)
    page.context.close()
    return picture / 1000, live / 1000


def starts(browser, addresses, runs):
    turns = [{name: start_seconds(browser, url) for name, url in addresses.items()} for _ in range(runs)]
    return {
        name: {"picture": median(turn[name][0] for turn in turns), "live": median(turn[name][1] for turn in turns)}
        for name in addresses
    }


def measure(runs=7, moves=150):
    with TemporaryDirectory() as scratch, static_site(scratch) as site, sync_playwright() as playwright:
        root, browser = Path(scratch), launch_chromium(playwright)
        file = publish(root / "page.html")
        publish(root / "folder")
        write_bare_pyodide(root / "bare")
        found = {
            "starts": starts(browser, {"folder": f"{site}/folder/", "file": file, "bare": f"{site}/bare/"}, runs),
            "folder_mb": sum(file.stat().st_size for file in (root / "folder").rglob("*.*")) / 1e6,
            "file_mb": (root / "page.html").stat().st_size / 1e6,
        }
        replaying = write_replaying(root / "page.html", root / "replaying.html")
        with Server() as app:
            hosts = {"published": file, "app": app.url, "replaying": replaying}
            for name, handle in (("feature", HANDLE), ("wall", WALL)):
                found[name] = delays(browser, {host: (url, handle) for host, url in hosts.items()}, moves)
    return found
