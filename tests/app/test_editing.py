import pytest
from streamlit.testing.v1 import AppTest


def editor_page():
    from aggviz.app import editor
    from aggviz.app.fields import Fields
    from aggviz.app.session import current_workspace

    fields = Fields(current_workspace())
    for section in (editor.agents, editor.parameters):
        section(fields)


@pytest.fixture
def page():
    return AppTest.from_function(editor_page, default_timeout=30).run()


def test_text_that_another_edit_has_cured_can_be_applied(page):
    page.text_input("field:agents/0/budget").input("2q").run()
    assert "Unknown name q" in page.error[0].value
    page.button("do:add/parameters").click().run()
    assert not page.error
    page.button("retry:agents/0/budget").click().run()
    assert page.session_state["workspace"].scene.agents[0].budget == "2q"


def test_refused_text_does_not_pass_to_another_agent(page):
    page.text_input("field:agents/0/budget").input("1,5").run()
    page.button("do:add/agents").click().run()
    assert page.text_input("field:agents/0/budget").value == "1,5"
    assert page.error
    page.button("do:remove/agents/0").click().run()
    assert page.text_input("field:agents/0/budget").value == "2"
    assert not page.error
