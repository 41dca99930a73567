"""The navigation, and the frame that every page shares."""

import gc

import streamlit as st

from aggviz.app.learn.session import current_screen
from aggviz.app.live import load_canvas
from aggviz.app.masthead import masthead
from aggviz.app.pages import GUIDE, PAGES, script
from aggviz.app.session import follow_history, go_to, link_message, sync_link
from aggviz.app.streamlit_internals import PAGE_STYLE
from aggviz.app.turns import own_turn

_ROUTED = "routed"
# At Python's usual 700, collecting garbage takes a tenth of each edit.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
# Collections between those of the next older generation. At the usual 10, old garbage would wait for 6,000 edits.
_COLLECTIONS_BETWEEN_OLDER = 3


def run_app() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, _COLLECTIONS_BETWEEN_OLDER, _COLLECTIONS_BETWEEN_OLDER)
    st.set_page_config(page_title="aggviz", layout="wide")
    st.session_state[_ROUTED] = True
    st.html(PAGE_STYLE)
    page = st.navigation(_pages(), position="hidden")
    follow_history()
    # A lesson in the address must be taken before a change of page drops it.
    current_screen()
    if wanted := masthead(page.url_path or next(iter(PAGES))):
        go_to(wanted)
    load_canvas()
    sync_link()
    # One slot whether or not the link needs a word, so that the page below keeps its place and its state.
    link_message(st.empty())
    with own_turn():
        page.run()
    # The page may have changed the scene as it ran.
    sync_link()


def start_page() -> None:
    """Every page calls this first.

    On a cold server, Streamlit runs a linked page without app.py. Declaring a navigation ends that mode.
    """
    if not st.session_state.get(_ROUTED):
        st.navigation(_pages(), position="hidden")
        st.rerun()


def _pages() -> list[st.Page]:
    # The default page answers only at "/", so a twin answers to its name.
    home, *others = PAGES
    return [
        st.Page(script(home), title=PAGES[home], url_path="home"),
        *(st.Page(script(page), title=PAGES[page], url_path=page) for page in others),
        st.Page(script(home), title=PAGES[home], url_path=home),
        st.Page(script(GUIDE), title="Which page?", url_path=GUIDE),
    ]
