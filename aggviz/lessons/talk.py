"""A talk being built. Every change can be undone, and one that fails changes nothing."""

from collections import deque
from collections.abc import Iterable

from aggviz.canvas.view import View
from aggviz.errors import InputError
from aggviz.lessons.files import read_lesson
from aggviz.lessons.lesson import LONGEST_TITLE, MOST_STEPS, Lesson, Step
from aggviz.lessons.pictures import look_of
from aggviz.scene.limits import MOST_BYTES
from aggviz.scene.scene import Scene, compact_json

_UNDO_STEPS = 100


class Talk:
    def __init__(self, lesson: Lesson | None = None) -> None:
        self.lesson = lesson or Lesson(version=1, title="My talk", steps=())
        self.past: deque[Lesson] = deque(maxlen=_UNDO_STEPS)

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.lesson.steps

    def add_view(self, scene: Scene, view: View) -> None:
        title = (scene.title or f"Step {len(self.steps) + 1}")[:LONGEST_TITLE]
        self.add(Step(title=title, scene=scene, view=look_of(view)))

    def add(self, step: Step) -> None:
        if len(self.steps) == MOST_STEPS:
            raise InputError(f"A talk holds at most {MOST_STEPS} steps. Remove one, or save it and start another.")
        self._set_steps([*self.steps, step])

    def remove(self, index: int) -> None:
        self._set_steps(self.steps[:index] + self.steps[index + 1 :])

    def move(self, index: int, to: int) -> None:
        steps = list(self.steps)
        steps.insert(to, steps.pop(index))
        self._set_steps(steps)

    def describe(self, index: int, title: str, note: str) -> None:
        steps = list(self.steps)
        steps[index] = steps[index].model_copy(update={"title": title, "note": note or None})
        self._set_steps(steps)

    def rename(self, title: str) -> None:
        self._commit(self.lesson.model_copy(update={"title": title}))

    def open(self, content: bytes) -> None:
        self._commit(read_lesson(content))

    def undo(self) -> None:
        if self.past:
            self.lesson = self.past.pop()

    def _set_steps(self, steps: Iterable[Step]) -> None:
        self._commit(self.lesson.model_copy(update={"steps": tuple(steps)}))

    def _commit(self, lesson: Lesson) -> None:
        if len(compact_json(lesson).encode()) > MOST_BYTES:
            raise InputError("This would take the talk past the limit of 1 MB. Remove a step with a large scene.")
        if lesson != self.lesson:
            self.past.append(self.lesson)
            self.lesson = lesson
