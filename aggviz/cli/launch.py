"""Starting the app."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def launch(port: int | None, *, open_browser: bool) -> None:
    from streamlit.web.cli import main as streamlit

    installed = _PACKAGE / "site" / "app.py"
    app = installed if installed.exists() else _PACKAGE.parent / "app.py"
    options = ["--server.address", "127.0.0.1", "--server.headless", str(not open_browser)]
    if port is not None:
        options += ["--server.port", str(port)]
    streamlit(["run", str(app), *options], prog_name="streamlit")
