"""A step's picture while it is dragged: a scene's workspace, the simulated team, or nothing."""

from dataclasses import replace

from aggviz.canvas.messages import apply_message
from aggviz.canvas.messages import fingerprint as scene_fingerprint
from aggviz.canvas.page import canvas_html
from aggviz.canvas.workspace import Workspace
from aggviz.drawing.controls import Message
from aggviz.drawing.markup import Markup, tag
from aggviz.lessons.lesson import Step
from aggviz.lessons.pictures import BET, Picture, Subject, shown, view_of
from aggviz.lessons.player.ledger import ledger
from aggviz.scene.scene import Scene
from aggviz.team_size.simulation.messages import edited
from aggviz.team_size.simulation.picture import picture_html
from aggviz.team_size.simulation.team import SimulatedTeam


class LivePicture:
    """A scene gets a workspace of its own, so that the one in Explore is left alone."""

    def __init__(self, step: Step, subject: Subject) -> None:
        self.workspace = Workspace(subject, view_of(step)) if isinstance(subject, Scene) else None
        self._team = subject if isinstance(subject, SimulatedTeam) else None

    @property
    def picture(self) -> Picture:
        return self.workspace.analysis if self.workspace else self._team

    @property
    def subject(self) -> Subject:
        """As the last finished drag left it."""
        return self.workspace.scene if self.workspace else self._team

    @property
    def fingerprint(self) -> str:
        """A simulation needs none: its gestures do the same whatever came before."""
        return scene_fingerprint(self.workspace) if self.workspace else ""

    def receive(self, gesture: Message) -> None:
        if self.workspace:
            apply_message(self.workspace, gesture)
        elif self._team:
            self._team = edited(self._team, gesture)

    def show(self, subject: Subject, notice: str = "") -> None:
        if self.workspace and isinstance(subject, Scene):
            self.workspace.commit(subject)
            self.workspace.notice = notice
        elif isinstance(subject, SimulatedTeam):
            self._team = subject

    def html(self, step: Step, *, predicting: bool, presenting: bool, moving: bool) -> Markup:
        parts = shown(step, predicting=predicting)
        if self._team:
            layers = parts["layers"]
            return picture_html(self._team, parts["handles"], verdict="verdict" in layers, curve="curve" in layers)
        if self.workspace is None:
            return tag("div")
        view = replace(view_of(step, predicting=predicting).aimed_like(self.workspace.view), presenting=presenting)
        # A step with words of its own asks its own question.
        is_silent = has_words(step) and not view.shows("verdict")
        return canvas_html(
            replace(self.workspace.stage(view), changes_only=moving),
            heading=tag("div") if is_silent else "",
            below=ledger(self.workspace.analysis) if BET in parts["panels"] else "",
            notice=self.workspace.notice,
            tabs=True,
        )


def has_words(step: Step) -> bool:
    """Whether it needs a column beside the picture. A title and a note alone stand above it."""
    return bool(step.text or step.predict or step.task)
