"""One reader at one step: what they predicted, and what they have done to the picture."""

from dataclasses import dataclass
from typing import Any

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.canvas.messages import apply_message, fingerprint
from aggviz.canvas.workspace import Workspace
from aggviz.errors import InputError
from aggviz.lessons import pictures
from aggviz.lessons.lesson import Step
from aggviz.lessons.pictures import Picture
from aggviz.lessons.tasks import passes
from aggviz.team_size.simulation.messages import edited
from aggviz.team_size.simulation.team import SimulatedTeam


@dataclass(frozen=True)
class BrokenStep:
    """Stands in for the attempt at a step whose analysis found a fault. The reader can only go past it."""

    step: Step
    fault: InputError
    predicting = solved = finished = False
    base = ""

    def receive(self, message: dict[str, Any]) -> None:
        """A gesture may still be on its way from the step before."""


class Attempt:
    def __init__(self, step: Step, start: Picture) -> None:
        self.step = step
        self.start = start
        self.predicting = step.predict is not None
        # None if the answer was shown without a choice.
        self.choice: int | None = None
        self.hinted = False
        self.solved = False
        # A scene gets a workspace of its own, so that the one in Explore is left alone.
        self.work = self._fresh()

    @property
    def picture(self) -> Picture:
        return self.work if isinstance(self.work, SimulatedTeam) else self.work.analysis

    @property
    def passing(self) -> bool:
        return self.step.task is not None and not self.predicting and passes(self.step.task, self.picture)

    @property
    def finished(self) -> bool:
        return self.solved if self.step.task else not self.predicting

    @property
    def changed(self) -> bool:
        if isinstance(self.work, Workspace):
            return self.work.scene != self.step.scene
        return self.work != self.start

    @property
    def base(self) -> str:
        return "" if isinstance(self.work, SimulatedTeam) else fingerprint(self.work)

    def answer(self, choice: int | None) -> None:
        if self.predicting:
            self.predicting, self.choice = False, choice

    def receive(self, message: dict[str, Any]) -> None:
        match message.get("action", "").split("/"):
            case ["choose", choice]:
                self.answer(int(choice))
            case ["hint"]:
                self.hinted = not self.hinted
            case ["restart"]:
                self.work = self._fresh()
            case ["solution"]:
                self._show(pictures.solution(self.step))
            case _ if isinstance(self.work, SimulatedTeam):
                self.work = edited(self.work, message)
            case _:
                assert isinstance(self.work, Workspace)
                apply_message(self.work, message)
        if message.get("done", True) and self.passing:
            self.solved = True

    def _fresh(self) -> Workspace | SimulatedTeam:
        if isinstance(self.start, SimulatedTeam):
            return self.start
        return Workspace(self.start.scene, pictures.view_of(self.step))

    def _show(self, picture: Picture) -> None:
        if isinstance(self.work, Workspace) and isinstance(picture, SceneAnalysis):
            self.work.commit(picture.scene)
        elif isinstance(picture, SimulatedTeam):
            self.work = picture
