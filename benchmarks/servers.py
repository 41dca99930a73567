"""The baseline apps, served with the project's own settings."""

import sys
from pathlib import Path

from tests.browser.harness import Server


def baseline(name):
    server = Server()
    script = Path(__file__).parent / "baselines" / f"{name}.py"
    options = ["--server.address", "127.0.0.1", "--server.port", str(server.port), "--server.headless", "true"]
    server.command = [sys.executable, "-m", "streamlit", "run", str(script), *options]
    return server
