from aggviz import example
from aggviz.canvas.tools import resize
from aggviz.canvas.workspace import Workspace


def test_switching_to_2d_says_what_goes_and_switching_back_restores_it():
    workspace = Workspace(example())
    resize(workspace, 2)
    assert workspace.scene.dimensions == ("cryptography", "systems")
    assert "“blockchain”" in workspace.notice
    resize(workspace, 3)
    assert workspace.scene == example()
    assert not workspace.notice
