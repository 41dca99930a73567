"""One reader at one step: what they chose, and what they have done to the picture."""

from dataclasses import dataclass

from aggviz.drawing.controls import Message
from aggviz.errors import InputError
from aggviz.lessons import pictures
from aggviz.lessons.dragging import forbidden_change
from aggviz.lessons.lesson import Step
from aggviz.lessons.player.live_picture import LivePicture
from aggviz.lessons.player.progress import LessonProgress, Record
from aggviz.lessons.tasks import passes
from aggviz.lessons.validation import checked_start


@dataclass(frozen=True)
class BrokenStep:
    """Stands in for the attempt at a step whose analysis found a fault. The reader can only go past it."""

    step: Step
    fault: InputError


class Attempt:
    """In homework nothing is right or wrong yet, and what counts is the picture as it is left."""

    def __init__(self, step: Step, progress: LessonProgress, *, homework: bool) -> None:
        self.step, self.homework, self._progress = step, homework, progress
        self.start = pictures.start(step) if homework else checked_start(step)
        self.record = progress.record(step) or Record()
        try:
            self.live = LivePicture(step, pictures.with_changes(step, self.record.changes or {}))
        except InputError:
            # What a browser keeps can be damaged.
            self.live = LivePicture(step, pictures.written_start(step))
        self._keep()

    @property
    def predicting(self) -> bool:
        return self.step.predict is not None and not self.record.answered

    @property
    def passing(self) -> bool:
        """A start that passes only as it is rounded is not yet a solution."""
        task = self.step.task
        has_moved = pictures.subject_of(self.live.picture) != pictures.subject_of(self.start)
        return task is not None and has_moved and passes(task, self.live.picture)

    @property
    def is_current(self) -> bool:
        """Another tab may have gone on with this step."""
        return self._progress.record(self.step) == self.record

    def choose(self, choice: int) -> None:
        if self.predicting:
            self._keep(choice=choice, answered=not self.homework)

    def go_past_question(self) -> None:
        self._keep(answered=True)

    def hint(self) -> None:
        self._keep(hinted=True)

    def show_solution(self) -> None:
        self.live.show(pictures.written_solution(self.step))
        self._keep(helped=True)

    def start_again(self) -> None:
        self.live = LivePicture(self.step, pictures.written_start(self.step))
        self._keep(helped=False, hinted=False)

    def receive(self, gesture: Message) -> None:
        before = self.live.subject
        self.live.receive(gesture)
        if not gesture.get("done", True):
            return
        # Marking would give no credit for it, and the student must not find that out afterwards.
        if self.homework and self.step.task and forbidden_change(self.step, self.live.picture):
            self.live.show(before, "This task does not allow that change.")
        self._keep()

    def _keep(self, **done: object) -> None:
        record = self.record.model_copy(update=done)
        is_solved = (self.passing and not record.helped) or (record.solved and not self.homework)
        changes = pictures.changes_in(self.step, self.live.subject) or None
        self.record = record.model_copy(update={"solved": is_solved, "changes": changes})
        self._progress.keep(self.step, self.record)
