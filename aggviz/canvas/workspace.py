"""A scene being worked on, with its view and its undo history. Nothing here needs Streamlit."""

from collections import deque
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from aggviz.analysis.scene_analysis import SceneAnalysis, checked
from aggviz.canvas.boards.frames import Scales
from aggviz.canvas.boards.stage import Held, Stage
from aggviz.canvas.form_state import FormState
from aggviz.canvas.view import View
from aggviz.scene import edits
from aggviz.scene.scene import Scene

UNDO_STEPS = 200


class Gesture(NamedTuple):
    name: object
    handle: str
    start: Stage


class Workspace:
    """Only a scene that can be analysed gets in: any other raises InputError, and changes nothing."""

    def __init__(self, scene: Scene, view: View | None = None) -> None:
        self.view = view or View()
        self.form = FormState(scene)
        # The step of "Walk me through it" that is shown.
        self.walk: int | None = None
        # The folds that are open, by name.
        self.unfolded: set[str] = set()
        self.before: SceneAnalysis | None = None
        # Why the last gesture did nothing.
        self.notice = ""
        self.past: deque[Scene] = deque(maxlen=UNDO_STEPS)
        self.future: list[Scene] = []
        self.gesture: Gesture | None = None
        self.analysis = checked(scene)
        self._scene, self._scales = scene, Scales.fit(self.analysis)

    @property
    def scene(self) -> Scene:
        """The last finished edit. During a drag, `analysis` is ahead of it."""
        return self._scene

    def commit(self, scene: Scene) -> None:
        """Make an edit that one undo takes back."""
        previous = self._scene
        self._settle(scene)
        if scene != previous:
            self.past.append(previous)
            self.future.clear()
            self.view = replace(self.view, step=None)

    def open(self, scene: Scene, view: View | None = None) -> None:
        """Put another scene in this one's place, as an edit. The view that suited the old one goes with it."""
        self.commit(scene)
        self.view = view or View(presenting=self.view.presenting)
        self.form, self.walk = FormState(scene), None
        if self.before and self.before.scene.dimensions != scene.dimensions:
            self.before = None

    def toggle_before(self) -> None:
        """Pin the present scene as "before", or forget the one that is pinned."""
        self.before = None if self.before else self.analysis

    def undo(self) -> None:
        if self.past:
            self.future.append(self._scene)
            self._settle(self.past.pop())

    def redo(self) -> None:
        if self.future:
            self.past.append(self._scene)
            self._settle(self.future.pop())

    def unpinned(self, agent: int) -> Scene:
        """The scene with a pinned agent prompted again: as it was before, if the history still holds that."""

        def cast(scene: Scene) -> tuple[object, ...]:
            return scene.title, scene.agent_names, len(scene.features or ())

        scene, assessment = self._scene, self.analysis.agents[agent]
        for earlier in takewhile(lambda earlier: cast(earlier) == cast(scene), reversed(self.past)):
            if earlier.agents[agent].weights and (earlier.parameters or {}).keys() == (scene.parameters or {}).keys():
                return scene.set(f"agents/{agent}", earlier.get(f"agents/{agent}"))
        return edits.unpin(scene, agent, assessment.output, assessment.reward)

    def stage(self, view: View | None = None) -> Stage:
        """What to draw, under the workspace's own view unless another is given."""
        stage = Stage(self.analysis, view or self.view, self._scales, self.before)
        if self.gesture is None:
            return stage
        start = self.gesture.start
        return replace(
            stage, held=Held(self.gesture.handle, start.analysis), drawn=start.drawn, memories=start.memories
        )

    def hold(self, name: object, handle: str) -> Stage:
        """Start a gesture, or go on with it. Every move applies to the stage that this returns."""
        if self.gesture is None or self.gesture.name != name:
            self.release()
            self.gesture = Gesture(name, handle, self.stage())
        return self.gesture.start

    def preview(self, scene: Scene) -> None:
        """Show a scene without making it an edit."""
        if scene != self.analysis.scene:
            self.analysis = checked(scene)

    def release(self) -> None:
        """End the gesture, if there is one, as a single edit."""
        if self.gesture:
            scales, notice = self._scales, self.notice
            self.commit(self.analysis.scene)
            self._scales, self.notice = scales.after_gesture(self._scales), notice

    def _settle(self, scene: Scene) -> None:
        self.preview(scene)
        self._scene, self._scales = scene, Scales.fit(self.analysis)
        self.notice = ""
        self.gesture = None
