"""A local server and a Chromium, for the browser tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SCREEN = {"width": 1366, "height": 768}


class Server:
    """The app on a free loopback port. It can be stopped and started again on the same port."""

    def __init__(self, command=(sys.executable, "-m", "aggviz"), cwd=ROOT, environment=None):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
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


def launch_chromium(playwright):
    """Chromium from PATH, else Playwright's own, else None."""
    found = [shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome")]
    for path in [*found, playwright.chromium.executable_path]:
        if path and Path(path).exists():
            return playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
    return None
