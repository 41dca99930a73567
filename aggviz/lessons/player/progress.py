"""How far a reader has come. Their own browser keeps it, with an entry for each step."""

from collections.abc import Iterable
from typing import Any

from pydantic import ValidationError

from aggviz.canvas.browser_store import BrowserStore
from aggviz.lessons.lesson import Step
from aggviz.scene.scene import FileObject, compact_json


class Record(FileObject):
    """What a reader has done at one step."""

    choice: int | None = None
    # Whether they have gone past the question. A presenter does so without a choice.
    answered: bool = False
    hinted: bool = False
    # Whether the picture comes from “Show a solution”, so that it cannot count.
    helped: bool = False
    solved: bool = False
    # The fields of the picture that differ from the start.
    changes: dict[str, Any] | None = None


class LessonProgress:
    """A step whose question, task or picture has been rewritten starts afresh."""

    def __init__(self, store: BrowserStore, name: str) -> None:
        self._store, self._prefix = store, f"progress/{name}/"

    def record(self, step: Step) -> Record | None:
        """None until the step has been seen."""
        kept = self._store.get(self._prefix + step.digest)
        try:
            return Record.model_validate_json(kept) if kept else None
        except ValidationError:
            return None

    def keep(self, step: Step, record: Record) -> None:
        self._store.put(self._prefix + step.digest, compact_json(record))

    def is_finished(self, step: Step) -> bool:
        record = self.record(step)
        if record is None:
            return False
        if step.task:
            return record.solved
        return step.predict is None or record.answered or record.choice is not None

    def reset(self, steps: Iterable[Step]) -> None:
        for step in steps:
            self._store.put(self._prefix + step.digest, None)

    def forget(self) -> None:
        """Also what was done at earlier wordings of the steps."""
        for key in self._store.keys_under(self._prefix):
            self._store.put(key, None)
