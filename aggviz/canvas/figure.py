"""What a figure is to show, whatever its format."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.canvas.export import boards_svg
from aggviz.canvas.view import View


@dataclass(frozen=True)
class SceneFigure:
    analysis: SceneAnalysis
    view: View
    before: SceneAnalysis | None = None
    # Without the title and the verdict.
    bare: bool = False

    def svg(self) -> str:
        return boards_svg(self.analysis, self.view, self.before, bare=self.bare)


# How a host makes each format that the canvas cannot, by the ending of its file's name.
Renderers = Mapping[str, Callable[[SceneFigure], bytes]]
