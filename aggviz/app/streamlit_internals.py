"""All that relies on Streamlit's private interface, or on the markup of its page.

Any release of Streamlit may change these, so look here first after an upgrade.
"""

from collections.abc import Sequence
from typing import TypeAlias

from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.scriptrunner import get_script_run_ctx

# What `st.container`, `st.empty` and `st.columns` return.
Container: TypeAlias = DeltaGenerator

# Every page. A container with the key "toolbar" gets low buttons.
PAGE_STYLE = """<style>
[data-testid="stMainBlockContainer"] { padding: 3.9rem 1.6rem 3rem; max-width: 1900px; }
h1 { font-size: 1.7rem !important; padding: 0.3rem 0 0.2rem !important; }
h2 { font-size: 1.3rem !important; }
h3 { font-size: 1.1rem !important; }
button kbd { display: none !important; }
.st-key-toolbar button:not([aria-label^="Help"]) { min-height: 2.15rem; padding-block: 0; }
</style>"""

# A presentation has no header and no margins.
PRESENTING_STYLE = """<style>
[data-testid="stHeader"] { display: none; }
[data-testid="stMainBlockContainer"] { padding: 0.8rem 1.6rem 0 !important; max-width: none !important; }
</style>"""

# In the container "sweep-controls", a menu with "-quantity-" in its key has room for a long label.
SWEEP_CONTROLS_RULE = """.st-key-sweep-controls > [class*="-quantity-"] { min-width: min(330px, 100%); }"""


def came_by_history() -> bool:
    """Whether the browser's Back or Forward button started this run."""
    return bool(getattr(get_script_run_ctx(), "is_history_navigation", False))


def run_command(arguments: Sequence[str]) -> None:
    """The `streamlit` command, in this process, which spares starting a second Python."""
    from streamlit.web.cli import main

    main(arguments, prog_name="streamlit")
