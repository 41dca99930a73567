import pytest
from streamlit.testing.v1 import AppTest

from aggviz import example
from aggviz.canvas.workspace import Workspace


def answers_page():
    import streamlit as st

    from aggviz.app import editor
    from aggviz.app.fields import Fields

    editor.agents(Fields(st.session_state["workspace"], probabilities=True))


def typed(text):
    page = AppTest.from_function(answers_page, default_timeout=30)
    page.session_state["workspace"] = Workspace(example("two-parties"))
    page.run().text_input("field:agents/0/output").input(text).run()
    return list(page.session_state["workspace"].scene.agents[0].output), [error.value for error in page.error]


@pytest.mark.parametrize(
    ("text", "saved"),
    [
        ("60%, 33.3%", [0.6, 0.333]),
        ("100% 0%", [1, 0]),
        ("(60 %, 0.5%)", [0.6, 0.005]),
        ("[7％,1/3]", [0.07, "1/3"]),
    ],
)
def test_a_percentage_is_saved_as_its_exact_decimal(text, saved):
    assert typed(text) == (saved, [])


@pytest.mark.parametrize("text", ["60, 50", "60%, 50", "0.5, 1.01", "120%, 0", "3/2, 0"])
def test_an_amount_above_one_is_refused_as_in_a_table(text):
    output, (error,) = typed(text)
    assert output == [0.6, 0.4]
    assert "is not between 0 and 1" in error


@pytest.mark.parametrize("text", ["-5%, 0", "1/3%, 0", "5%%, 0", "%, 0"])
def test_an_unclear_or_negative_percentage_is_refused(text):
    output, errors = typed(text)
    assert output == [0.6, 0.4]
    assert errors
