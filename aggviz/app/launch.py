"""Starting the app."""

from pathlib import Path

from aggviz.app.streamlit_internals import run_command

_PACKAGE = Path(__file__).resolve().parent.parent


def launch(port: int | None, *, open_browser: bool) -> None:
    installed = _PACKAGE / "site" / "app.py"
    app = installed if installed.exists() else _PACKAGE.parent / "app.py"
    options = ["--server.address", "127.0.0.1", "--server.headless", str(not open_browser)]
    if port is not None:
        options += ["--server.port", str(port)]
    run_command(["run", str(app), *options])
