"""Explore's canvas in a notebook's cell. Messages and their replies go over the widget's own channel."""

from typing import Any

import anywidget
import traitlets

from aggviz.api import Analysis
from aggviz.canvas.exchange import Exchange
from aggviz.canvas.layouts import EXPLORE
from aggviz.canvas.screen import Screen
from aggviz.canvas.scripts import canvas_style, live_script
from aggviz.canvas.workspace import Workspace
from aggviz.drawing.assets import web_source
from aggviz.drawing.controls import Message
from aggviz.figures.formats import RENDERERS
from aggviz.scene.files import SceneSource, load_scene
from aggviz.scene.gallery import FIRST_SCREEN, example
from aggviz.scene.scene import Scene
from aggviz.text import short_repr


class CanvasWidget(anywidget.AnyWidget):
    """`scene` is the last finished edit. It can be set, and watched with `observe`."""

    _esm = live_script() + web_source("aggviz.notebook", "widget.js")
    # Not `_css`, which would style the whole notebook.
    _style = traitlets.Unicode(canvas_style() + web_source("aggviz.notebook", "widget.css")).tag(sync=True)
    # For each view that did not make the last change itself.
    _picture = traitlets.Dict().tag(sync=True)
    # The browser names each edit here, since marimo runs other cells again only for a trait that the browser sets.
    edited = traitlets.Unicode().tag(sync=True)

    scene: traitlets.TraitType[Scene, SceneSource] = traitlets.TraitType()

    def __init__(self, scene: Scene) -> None:
        self._workspace = Workspace(scene)
        self._exchange = Exchange(Screen(self._workspace, EXPLORE.with_sharing(None, renderers=RENDERERS)))
        self._analysis = Analysis(scene)
        super().__init__(scene=scene, _picture=self._exchange.picture())
        self.on_msg(self._answer)

    @property
    def analysis(self) -> Analysis:
        if self._analysis.scene != self.scene:
            self._analysis = Analysis(self.scene)
        return self._analysis

    @traitlets.validate("scene")
    def _open(self, proposal: dict[str, Any]) -> Scene:
        """A scene that cannot be analysed raises InputError, and changes nothing."""
        scene = load_scene(proposal["value"])
        if scene != self._workspace.scene:
            # A changed copy keeps the camera and the layers, as an edit by hand would.
            is_same_subject = scene.dimensions == self._workspace.scene.dimensions
            self._workspace.open(scene, self._workspace.view if is_same_subject else None)
            self._picture = dict(self._exchange.picture())
        return scene

    def _answer(self, _widget: object, message: Message, _buffers: object) -> None:
        self.send(self._exchange.answer(message))
        if message.get("done", True):
            self._picture = dict(self._exchange.picture())
            # Last, so that an observer that is slow or raises cannot hold up the picture.
            self.scene = self._workspace.scene

    def __repr__(self) -> str:
        return short_repr("explore", self.analysis.verdict)


def explore(scene: SceneSource | None = None) -> CanvasWidget:
    """Explore's canvas, for Jupyter, VS Code, Colab and marimo.

    Args:
        scene: A Scene, a dict in the scene format, or the path of a scene file or a report. By default, the scene
            that the app opens on.

    Returns:
        A widget. Its `scene` can be read and set, and its `analysis` follows.

    Raises:
        InputError: With the path of the entry at fault.
    """
    return CanvasWidget(example(FIRST_SCREEN) if scene is None else load_scene(scene))
