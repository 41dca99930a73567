"""The list of pages, and the frame that every page shares."""

import streamlit as st

from aggviz.ui.learn.session import keep_talk_in_link
from aggviz.ui.turns import own_turn
from aggviz.ui.workspace import follow_history, link_message, sync_link

# Script name in pages/ (also its URL) and title. The first is the default page.
PAGES = {
    "explore": "Explore",
    "coherence": "Coherence",
    "team_size": "Team size",
    "measured": "Measured",
    "what_if": "What if",
    "learn": "Learn",
    "guide": "Which page?",
}
_ROUTED = "routed"
_FRAME = """<style>
[data-testid="stMainBlockContainer"] { padding: 3.9rem 1.6rem 3rem; max-width: 1900px; }
h1 { font-size: 1.7rem !important; padding: 0.3rem 0 0.2rem !important; }
h2 { font-size: 1.3rem !important; }
h3 { font-size: 1.1rem !important; }
button kbd { display: none !important; }
.st-key-toolbar button:not([aria-label^="Help"]) { min-height: 2.15rem; padding-block: 0; }
</style>"""


def script(page: str) -> str:
    """The path that `st.switch_page` and `st.page_link` take for a page."""
    return f"pages/{page}.py"


def run_app() -> None:
    st.set_page_config(page_title="aggviz", layout="wide")
    st.session_state[_ROUTED] = True
    st.html(_FRAME)
    page = st.navigation(_pages(), position="top")
    follow_history()
    sync_link()
    # One slot whether or not the link needs a word, so that the page below keeps its place and its state.
    link_message(st.empty())
    with own_turn():
        page.run()
    # The page may have changed the scene as it ran.
    sync_link()
    keep_talk_in_link()


def start_page() -> None:
    """Every page calls this first.

    On a cold server, Streamlit runs a linked page without app.py. Declaring a navigation ends that mode.
    """
    if not st.session_state.get(_ROUTED):
        st.navigation(_pages(), position="hidden")
        st.rerun()


def _pages() -> list[st.Page]:
    # The default page answers only at "/", so a hidden twin answers to its name.
    home, *others = PAGES
    return [
        st.Page(script(home), title=PAGES[home], url_path="home"),
        *(st.Page(script(page), title=PAGES[page], url_path=page) for page in others),
        st.Page(script(home), title=PAGES[home], url_path=home, visibility="hidden"),
    ]
