"""What the toolbar's buttons do to a workspace."""

from fractions import Fraction

from aggviz.canvas.gestures.walls import add_wall
from aggviz.canvas.workspace import Workspace
from aggviz.errors import InputError
from aggviz.scene import edits
from aggviz.scene.scene import Scene
from aggviz.text import listed


def resize(workspace: Workspace, size: int) -> None:
    """Set the number of dimensions.

    The switch looks like a change of view, so it says what it removes, and switching back restores that.
    """

    def resized(scene: Scene, size: int) -> Scene:
        while (count := len(scene.dimensions)) != size:
            scene = edits.add_dimension(scene) if count < size else edits.remove_dimension(scene, count - 1)
        return scene

    scene = workspace.scene
    last = workspace.past[-1] if workspace.past else None
    try:
        if last is not None and len(last.dimensions) == size and resized(last, len(scene.dimensions)) == scene:
            workspace.commit(last)
            return
        workspace.commit(resized(scene, size))
    except InputError as error:
        workspace.notice = error.cause
        return
    if gone := listed(f"“{name}”" for name in scene.dimensions[size:]):
        workspace.notice = f"Removed {gone}. Undo brings everything back."


def another_wall(workspace: Workspace) -> Scene:
    """The scene with one more wall, which holds a dimension under a multiple of the rest. Each call gives a new one."""
    size = len(workspace.scene.dimensions)
    rounds, turn = divmod(len(workspace.analysis.resolved.walls), size)
    wall = tuple(Fraction(1 if i == turn else -2 - rounds) for i in range(size))
    return add_wall(workspace.stage(), wall)
