"""The line at the top of every page: the product, its question and the way to the other pages.

It is the one component that is always there and in no fragment, so its script also minds the browser's history and
the connection to the server.
"""

import json
from functools import cache

import streamlit as st

from aggviz.app.pages import GUIDE, PAGES, QUESTIONS
from aggviz.app.session import opening_link
from aggviz.app.streamlit_internals import APP_STATE, DIALOG_CLOSER, ComponentRenderer
from aggviz.drawing.assets import web_source
from aggviz.drawing.markup import Markup, joined, tag

QUESTION = "When does a team of AI agents beat one?"
_HOME = next(iter(PAGES))


def masthead(page: str) -> str | None:
    """Draw it, with this page marked. Returns the page that the user has just asked for, if any."""
    # As text, since Streamlit loads pandas to see whether a nested dict is a table.
    app_state = json.dumps(APP_STATE | {"dialogCloser": DIALOG_CLOSER})
    data = {"page": page, "opening": opening_link(), "appState": app_state}
    result = _component()(key="masthead", data=data, on_go_change=lambda: None, on_wake_change=lambda: None)
    wanted = result.get("go")
    return str(wanted) if wanted in (*PAGES, GUIDE) else None


@cache
def _component() -> ComponentRenderer:
    return st.components.v2.component(
        "aggviz_masthead",
        html=str(_html()),
        css=web_source("aggviz.app", "masthead.css"),
        js=web_source("aggviz.app", "history.js", "connection.js", "masthead.js"),
    )


def _html() -> Markup:
    question = _link(GUIDE, QUESTION, "Which page fits what my agents return?", class_="question")
    menu = tag("button", _icon("M4 7h16M4 12h16M4 17h16"), popovertarget="pages", aria_label="Pages")
    links = (_link(page, title, QUESTIONS[page]) for page, title in PAGES.items())
    pages = tag("nav", *links, id="pages", popover="auto", aria_label="Pages")
    # A screen reader follows only a region that was there before its words.
    status = tag("div", tag("p", role="status"), aria_live="polite")
    return joined([tag("header", tag("b", _star(), "aggviz"), question, menu, pages), status])


def _link(page: str, label: str, hint: str, class_: str | None = None) -> Markup:
    address = "./" if page == _HOME else f"./{page}"
    return tag("a", label, href=address, data_page=page, aria_label=label, aria_description=hint, class_=class_)


def _star() -> Markup:
    return _icon("M12 2.5l2.9 6.2 6.6.8-4.9 4.6 1.3 6.7-5.9-3.3-5.9 3.3 1.3-6.7-4.9-4.6 6.6-.8z")


def _icon(path: str) -> Markup:
    return tag("svg", tag("path", d=path), viewBox="0 0 24 24", aria_hidden="true")
