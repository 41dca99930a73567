import pytest
from streamlit.testing.v1 import AppTest

from aggviz import example
from aggviz.canvas.tools import resize
from aggviz.canvas.workspace import Workspace
from aggviz.scene import edits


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


def test_switching_to_2d_says_what_goes_and_switching_back_restores_it():
    workspace = Workspace(example())
    resize(workspace, 2)
    assert workspace.scene.dimensions == ("cryptography", "systems")
    assert "“blockchain”" in workspace.notice
    resize(workspace, 3)
    assert workspace.scene == example()
    assert not workspace.notice


def test_unpinning_brings_back_the_prompt_or_else_one_that_gives_the_output():
    start = example("balanced-rewards")
    workspace = Workspace(start)
    workspace.commit(edits.pin(start, 0, workspace.analysis.outputs[0]))
    assert workspace.unpinned(0) == start
    assert Workspace(workspace.scene).unpinned(0).agents[0].weights == (1, "2/3")
