"""What each kind of screen holds. A host picks one, and adds what only it knows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.canvas.figure import Renderers
from aggviz.canvas.sections import folds
from aggviz.canvas.sections.agents import agents
from aggviz.canvas.sections.parts import Part
from aggviz.canvas.sections.relations import relations
from aggviz.canvas.sections.team import team
from aggviz.canvas.sections.walls import walls
from aggviz.canvas.tools.buttons import history_buttons, layers_menu, present_button, walk_button
from aggviz.canvas.tools.opening import examples_menu
from aggviz.canvas.tools.sharing import share_menu
from aggviz.canvas.view import View
from aggviz.drawing.markup import Markup


@dataclass(frozen=True)
class Layout:
    # With tools, the scene's title and note stand beside them.
    tools: tuple[Part, ...] = ()
    # A line under the title.
    offer: Part | None = None
    sections: tuple[Part, ...] = ()
    picture: bool = True
    # Fixed layers, boards and handles, in place of the workspace's.
    view: View | None = None
    # What stands in place of the verdict.
    heading: Callable[[SceneAnalysis], Markup] | None = None
    # Whether amounts are only probabilities: features are ignored, and none may be typed above 1.
    probabilities: bool = False

    def with_sharing(
        self,
        address: str | None,
        files: Part | None = None,
        extra: Part | None = None,
        renderers: Renderers | None = None,
    ) -> "Layout":
        """With a Share menu, which takes these arguments."""
        share = partial(share_menu, address=address, files=files, extra=extra, renderers=renderers)
        return replace(self, tools=(*self.tools, share))


EXPLORE = Layout(
    tools=(walk_button, examples_menu, history_buttons, layers_menu, present_button),
    sections=(walls, agents, team, relations, folds.features, folds.dimensions, folds.rest),
)
QUOTE = Layout(
    tools=(walk_button, examples_menu, history_buttons),
    sections=(agents, team, relations, folds.dimensions, folds.rest),
    view=View(hidden=frozenset(), handles=frozenset({"outputs", "aggregate", "parameters"}), details=False),
    probabilities=True,
)
TOOLS_ALONE = Layout(tools=(examples_menu, history_buttons), picture=False, view=View())
GOAL_ALONE = Layout(sections=(folds.wanted_output,), picture=False, view=View())
