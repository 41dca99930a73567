import re

from aggviz import example
from aggviz.canvas.page import canvas_html
from aggviz.canvas.view import View
from aggviz.canvas.workspace import Workspace


def test_hiding_the_verdict_hides_everything_that_gives_it_away():
    html = canvas_html(Workspace(example()).stage(View(hidden=frozenset({"verdict"}))))
    assert not re.search("elicitable|gain|data-rung|reaches what", html)


def test_a_view_survives_its_link_and_nonsense_falls_back():
    view = View(frozenset({"verdict"}), (10.5, -20), zoom=2, step=3, axes=(2, 0), boards=("space",), presenting=True)
    assert View.from_query(view.to_query()) == view
    assert View.from_query({"camera": "nan,1", "step": "x", "axes": "1", "panels": "?", "zoom": ""}) == View()
