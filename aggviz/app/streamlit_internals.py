"""All that relies on Streamlit's private interface, or on the markup of its page.

Any release of Streamlit may change these, so look here first after an upgrade.
"""

from collections.abc import Sequence
from string import Template
from typing import Any, TypeAlias

from starlette.routing import BaseRoute
from starlette.websockets import WebSocket
from streamlit import runtime
from streamlit.components.v2.types import ComponentRenderer as ComponentRenderer
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.typing import UploadedFile as UploadedFile

# What `st.container`, `st.empty` and `st.columns` return.
Container: TypeAlias = DeltaGenerator

# Every page. The masthead lies under Streamlit's header, of which only the menu and the running sign are left.
# A container with the key "toolbar" gets low buttons. A canvas does not fade while its next picture is drawn.
# The masthead reports a lost connection, in place of Streamlit's dialog.
PAGE_STYLE = """<style>
[data-testid="stMainBlockContainer"] { padding: 54px 24px 2rem; max-width: 1900px; }
[data-testid="stHeader"] { height: 44px; min-height: 0; background: none; }
[data-testid="stHeader"], [data-testid="stHeader"] div { pointer-events: none; }
[data-testid="stHeader"] button { pointer-events: auto; }
[data-testid="stStatusWidget"] { position: fixed; right: 12px; bottom: 8px; }
.st-key-masthead { position: fixed; inset: 0 0 auto; z-index: 999989; width: auto; }
@media (width < 640px) {
  [data-testid="stMainBlockContainer"] { padding: 50px 12px 2rem; }
  [data-testid="stMainMenu"], .modebar { display: none; }
}
@media print { .st-key-masthead { position: absolute; } }
h1 { font-size: 1.7rem !important; padding: 0.3rem 0 0.2rem !important; }
h2 { font-size: 1.3rem !important; }
h3 { font-size: 1.1rem !important; }
button kbd { display: none !important; }
.st-key-toolbar button:not([aria-label^="Help"]) { min-height: 2.15rem; padding-block: 0; }
[data-testid="stElementContainer"]:has([data-testid^="stBidiComponent"]) { opacity: 1; transition: none; }
[data-testid="stMain"] { scroll-padding-top: 54px; }
body:not(:has([data-test-connection-state="CONNECTED"])) [data-testid="stDialog"] { display: none; }
.st-key-progress {
  position: fixed; z-index: 999990; inset: auto 0 70px; width: min(420px, 92vw); margin: 0 auto; padding: 12px 16px;
  border: 1px solid GrayText; border-radius: 8px; background: Canvas; box-shadow: 0 6px 24px rgb(0 0 0 / 25%);
}
.st-key-continuity, .st-key-canvas-code { display: none; }
</style>"""

# A presentation has no header and no margins.
PRESENTING_STYLE = """<style>
[data-testid="stHeader"] { display: none; }
.st-key-masthead { --masthead-display: none; }
[data-testid="stMainBlockContainer"] { padding-block: 12px 0 !important; max-width: none !important; }
</style>"""

# In the container "sweep-controls", the two menus of numbers have room for a long label.
SWEEP_CONTROLS_RULE = """.st-key-sweep-controls > :is([class*="what-if-vary-"], [class*="what-if-and-"]) {
  min-width: min(330px, 100%);
}"""

# The uploader with this key shows a hint in place of the server's limit, and writes out why it refused a file.
UPLOADER_STYLE = Template("""<style>
.st-key-$key [data-testid="stFileUploaderDropzoneInstructions"] span { display: none; }
.st-key-$key [data-testid="stFileUploaderDropzoneInstructions"]::after { content: $hint; font-size: 0.875rem; }
.st-key-$key [data-testid="stFileChip"] { flex-wrap: wrap; }
.st-key-$key [data-testid="stFileChip"] [role="alert"] { all: unset; flex-basis: 100%; font-size: 0.875rem; }
</style>""")

# One element has both attributes. They have these values while the browser reaches the server, and no script runs.
APP_STATE = {
    "connection": {"attribute": "data-test-connection-state", "value": "CONNECTED"},
    "script": {"attribute": "data-test-script-state", "value": "notRunning"},
}
DIALOG_CLOSER = '[data-testid="stDialog"] [aria-label="Close"]'


def session_id() -> str:
    context = get_script_run_ctx()
    assert context
    return context.session_id


def is_connected(session: str) -> bool:
    return runtime.get_instance().is_active_session(session)


def session_value(session: str, key: str) -> Any:
    """An entry in another session's state. None once the server no longer keeps that session."""
    kept = runtime.get_instance()._session_mgr.get_session_info(session)
    return kept.session.session_state[key] if kept and key in kept.session.session_state else None


def is_running(session: str) -> bool:
    """Whether a run of that session's script has been asked for, and has not ended."""
    kept = runtime.get_instance()._session_mgr.get_session_info(session)
    return kept is not None and kept.session._scriptrunner is not None


def add_route(route: BaseRoute) -> None:
    """Have the running server answer this too. `st.App` takes routes, but then Streamlit opens no browser."""
    client = runtime.get_instance().get_client(session_id()) if runtime.exists() else None
    socket = getattr(client, "_websocket", None)
    if isinstance(socket, WebSocket) and route not in socket.app.routes:
        socket.app.routes.insert(0, route)


def free_uploaded_files() -> None:
    """Streamlit keeps a session's uploads until it ends, even those of an uploader that is no longer shown."""
    context = get_script_run_ctx()
    assert context
    context.uploaded_file_mgr.remove_session_files(context.session_id)


def came_by_history() -> bool:
    """Whether the browser's Back or Forward button started this run."""
    return bool(getattr(get_script_run_ctx(), "is_history_navigation", False))


def run_command(arguments: Sequence[str]) -> None:
    """The `streamlit` command, in this process, which spares starting a second Python."""
    from streamlit.web.cli import main

    main(arguments, prog_name="streamlit")
