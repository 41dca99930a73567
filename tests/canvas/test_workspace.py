from aggviz import example
from aggviz.canvas.workspace import Workspace
from aggviz.scene import edits


def test_unpinning_brings_back_the_prompt_or_else_one_that_gives_the_output():
    start = example("balanced-rewards")
    workspace = Workspace(start)
    workspace.commit(edits.pin(start, 0, workspace.analysis.outputs[0]))
    assert workspace.unpinned(0) == start
    assert Workspace(workspace.scene).unpinned(0).agents[0].weights == (1, "2/3")
