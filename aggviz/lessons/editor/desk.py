"""The lesson that is being written: its changes, which can all be undone, and its open step's picture."""

from collections import defaultdict, deque
from collections.abc import Sequence
from typing import NamedTuple

from aggviz.canvas.workspace import UNDO_STEPS
from aggviz.drawing.controls import Message
from aggviz.errors import InputError
from aggviz.lessons import pictures
from aggviz.lessons.editor import edits
from aggviz.lessons.editor.bookcase import Bookcase
from aggviz.lessons.lesson import Lesson, Look, Step
from aggviz.lessons.player.course import Course, Place
from aggviz.lessons.player.live_picture import LivePicture
from aggviz.text import counted, quoted


class _Moment(NamedTuple):
    lesson: Lesson
    # The step that was open.
    position: int


class Desk:
    def __init__(self, course: Course, bookcase: Bookcase) -> None:
        self.course, self.bookcase = course, bookcase
        # The id of the step whose solution is on the canvas, in place of its start.
        self.solving_id: str | None = None
        self._pasts: dict[str, deque[_Moment]] = defaultdict(lambda: deque(maxlen=UNDO_STEPS))
        self._futures: dict[str, list[_Moment]] = defaultdict(list)
        self._live: tuple[Step, bool, LivePicture] | None = None

    @property
    def name(self) -> str:
        assert self.course.place.name
        return self.course.place.name

    @property
    def past(self) -> deque[_Moment]:
        return self._pasts[self.name]

    @property
    def future(self) -> list[_Moment]:
        return self._futures[self.name]

    @property
    def solving(self) -> bool:
        step = self.course.step
        return step is not None and step.task is not None and step.id == self.solving_id

    @property
    def destination(self) -> str:
        """Where `collect` adds its step, in words."""
        if self.bookcase.writing is None:
            return "This starts a lesson of your own"
        lesson = self.bookcase[self.bookcase.writing]
        return f"{quoted(lesson.title)} has {counted(len(lesson.steps), 'step')}"

    def open(self, name: str, index: int = 0) -> None:
        """A lesson that ships is copied first."""
        own = name if self.bookcase.is_own(name) else self.bookcase.add(self.bookcase[name])
        self.bookcase.take_up(own)
        self.course.go(Place(own, index, editing=True))

    def start_lesson(self) -> None:
        self.open(self.bookcase.add(edits.new_lesson().model_copy(update={"steps": (edits.new_step(),)})))

    def open_last_step(self) -> None:
        """Of the lesson that is being written, or of a new one."""
        if name := self.bookcase.writing:
            self.open(name, len(self.bookcase[name].steps))
        else:
            self.start_lesson()

    def collect(self, step: Step) -> None:
        """Add a step from elsewhere to the lesson that is being written, or to a new one."""
        name = self.bookcase.writing or self.bookcase.add(edits.new_lesson())
        lesson = self.bookcase[name]
        self._commit(
            name, lesson.model_copy(update={"steps": (*lesson.steps, edits.with_new_id(step))}), len(lesson.steps)
        )

    def describe(self, **fields: str | None) -> None:
        self._commit(self.name, edits.validated(self.course.lesson, fields), self.course.place.position)

    def put(self, step: Step) -> None:
        """In place of the step with its id."""
        self._set_steps([step if other.id == step.id else other for other in self.course.lesson.steps])

    def add(self) -> None:
        step = edits.new_step()
        self._set_steps([*self.course.lesson.steps, step], opened=step)

    def remove(self, step: Step) -> None:
        self._set_steps([other for other in self.course.lesson.steps if other.id != step.id])

    def move(self, step: Step, by: int) -> None:
        steps = list(self.course.lesson.steps)
        index = steps.index(step)
        steps.insert(max(index + by, 0), steps.pop(index))
        self._set_steps(steps)

    def undo(self) -> None:
        if self.past:
            moment = self.past.pop()
            self.future.append(moment._replace(lesson=self.course.lesson))
            self._restore(moment)

    def redo(self) -> None:
        if self.future:
            moment = self.future.pop()
            self.past.append(moment._replace(lesson=self.course.lesson))
            self._restore(moment)

    def on_canvas(self, step: Step) -> Step:
        """Everything can be dragged to set up the start, and for the solution only what a student may."""
        look = (step.view or Look()).model_copy(update={"handles": None})
        return step if self.solving else step.model_copy(update={"view": look})

    def live(self, step: Step) -> LivePicture:
        """A scene that cannot be analysed raises InputError."""
        if self._live is None or self._live[:2] != (step, self.solving):
            subject = pictures.written_solution(step) if self.solving else pictures.written_start(step)
            self._live = (step, self.solving, LivePicture(self.on_canvas(step), subject))
        return self._live[2]

    def receive(self, gesture: Message) -> None:
        step = self.course.step
        if step is None or self._live is None:
            return
        live = self.live(step)
        before = live.subject
        live.receive(gesture)
        if not gesture.get("done", True):
            return
        try:
            edited = self._as_dragged(step, live)
            self.put(edited)
            self._live = (edited, self.solving, live)
        except InputError as error:
            live.show(before, error.cause)

    def _as_dragged(self, step: Step, live: LivePicture) -> Step:
        if live.workspace and (aim := live.workspace.view) != pictures.view_of(self.on_canvas(step)):
            step = edits.within(step, "view", camera=aim.camera, zoom=aim.zoom, axes=aim.axes, path_step=aim.step)
        if self.solving:
            return edits.within(step, "task", solution=pictures.changes_in(step, live.subject) or None)
        return edits.with_start(step, live.subject)

    def _set_steps(self, steps: Sequence[Step], opened: Step | None = None) -> None:
        """The open step stays open, wherever it goes."""
        opened, index = opened or self.course.step, self.course.place.position
        self._commit(self.name, self.course.lesson.model_copy(update={"steps": tuple(steps)}), index)
        ids = [step.id for step in steps]
        self.course.go_to_step(ids.index(opened.id) if opened and opened.id in ids else index)

    def _commit(self, name: str, lesson: Lesson, index: int) -> None:
        before = self.bookcase[name]
        if lesson != before:
            self.bookcase.put(name, lesson)
            self.bookcase.take_up(name)
            self._pasts[name].append(_Moment(before, index))
            self._futures[name].clear()

    def _restore(self, moment: _Moment) -> None:
        self.bookcase.put(self.name, moment.lesson)
        self.course.go_to_step(moment.position)
