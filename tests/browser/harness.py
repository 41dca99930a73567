"""A local server, a Chromium and a Firefox, for the browser tests and the benchmarks."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import parse_qs, urlparse

from websockets.sync.client import connect

from aggviz.scene.gallery import FIRST_SCREEN, example
from aggviz.scene.links import pack, unpack

ROOT = Path(__file__).resolve().parents[2]
SCREEN = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}


class AddressedHost:
    """A host that takes its scene from the address, and keeps it there."""

    def visit(self, page, scene, query=""):
        page.goto(f"{self.address}?scene={pack(scene)}{query}")

    def scene_in(self, page):
        query = parse_qs(urlparse(page.evaluate("location.href")).query)
        return unpack(query["scene"][0]) if "scene" in query else example(FIRST_SCREEN)


class Server(AddressedHost):
    """The app on a free loopback port. It can be stopped and started again on the same port."""

    def __init__(self, command=(sys.executable, "-m", "aggviz"), cwd=ROOT, environment=None):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.address = f"{self.url}/"
        self.command = [*command, "--port", str(self.port), "--no-browser"]
        self.cwd = cwd
        self.environment = os.environ | (environment or {})

    def start(self):
        self.process = subprocess.Popen(self.command, cwd=self.cwd, env=self.environment, stdout=subprocess.DEVNULL)
        deadline = time.monotonic() + 90
        while time.monotonic() < deadline and self.process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            time.sleep(0.02)
        self.stop()
        raise RuntimeError("the app did not start")

    def stop(self, *_):
        self.process.kill()
        self.process.wait()

    __enter__ = start
    __exit__ = stop


class _QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def static_site(folder):
    """Serves a folder's files and nothing else, on a free loopback port. Gives its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietFiles, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def publish(output, *files):
    """Runs `aggviz publish`, and gives the output's address as a file."""
    command = [sys.executable, "-m", "aggviz", "publish", *files, "-o", output]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return output.as_uri()


def launch_chromium(playwright):
    """Chromium from PATH, else Playwright's own, else None."""
    found = [shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome")]
    for path in [*found, playwright.chromium.executable_path]:
        if path and Path(path).exists():
            return playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
    return None


class Firefox:
    """A stock Firefox with one tab, over WebDriver BiDi. Playwright needs commands that Firefox ESR 140 lacks."""

    def __init__(self, path, profile):
        # With no names to look up, it cannot call home.
        (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')
        self.log = profile / "log.txt"
        self.command = [path, "--headless", "--no-remote", "--remote-debugging-port=0", "--profile", profile]
        self.faults = []
        self.sent = 0

    def __enter__(self):
        with ExitStack() as stack:
            log = stack.enter_context(self.log.open("w"))
            self.process = stack.enter_context(subprocess.Popen(self.command, stdout=log, stderr=log))
            stack.callback(self.process.kill)
            self.socket = stack.enter_context(connect(f"{self._address()}/session", proxy=None, ping_interval=None))
            self._call("session.new", capabilities={})
            self._call("session.subscribe", events=["log.entryAdded"])
            self.tab = self._call("browsingContext.create", type="tab")["context"]
            self._call("browsingContext.setViewport", context=self.tab, viewport=SCREEN)
            self.close = stack.pop_all().close
        return self

    def __exit__(self, *_):
        self.close()

    def _address(self):
        deadline = time.monotonic() + 90
        while time.monotonic() < deadline and self.process.poll() is None:
            if found := re.search(r"BiDi listening on (\S+)\n", self.log.read_text()):
                return found[1]
            time.sleep(0.05)
        raise RuntimeError(f"Firefox did not start: {self.log.read_text()}")

    def _call(self, method, **params):
        self.sent += 1
        self.socket.send(json.dumps({"id": self.sent, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(timeout=60))).get("id") != self.sent:
            if reply["params"]["type"] == "javascript" and reply["params"]["level"] == "error":
                self.faults.append(reply["params"]["text"])
        if reply["type"] == "error":
            raise RuntimeError(reply["message"])
        return reply["result"]

    def goto(self, url):
        self._call("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, expression):
        script = f"JSON.stringify(({expression}) ?? null)"
        reply = self._call("script.evaluate", expression=script, target={"context": self.tab}, awaitPromise=False)
        if reply["type"] == "exception":
            raise RuntimeError(reply["exceptionDetails"]["text"])
        return json.loads(reply["result"]["value"])

    def use_mouse(self, actions):
        self._call(
            "input.performActions", context=self.tab, actions=[{"type": "pointer", "id": "mouse", "actions": actions}]
        )
