"""Getting a lesson out: its file, its pages and its link."""

from collections.abc import Callable
from functools import partial

from aggviz.canvas.form_state import Download
from aggviz.canvas.tools.saving import entry
from aggviz.drawing.markup import Markup, tag
from aggviz.errors import InputError
from aggviz.lessons.editor.desk import Desk
from aggviz.lessons.files import write_readably
from aggviz.lessons.homework.student_copy import homework_name
from aggviz.lessons.lesson import Lesson
from aggviz.lessons.player.lesson_form import LessonForm
from aggviz.lessons.player.tools import explore_entry, links
from aggviz.scene.files import file_stem
from aggviz.scene.limits import LONGEST_LINK, REST_OF_LINK
from aggviz.scene.links import pack_text
from aggviz.scene.scene import compact_json

# In a link, both the name of a lesson that the link itself holds, and the key that holds it.
TALK = "talk"
# Takes a lesson, and whether its page is for homework.
Publish = Callable[[Lesson, bool], None]
_CHANGED = "This lesson has changed since you saved its homework page. Marking needs it as it was then."


def share_entries(form: LessonForm, desk: Desk, publish: Publish) -> list[Markup]:
    course, lesson = form.course, form.course.lesson

    def make_page(*, homework: bool) -> None:
        try:
            publish(lesson, homework)
        except InputError as error:
            raise InputError(f"No page was saved. Look at {error}" if error.place else error.cause) from None
        if homework:
            desk.bookcase.keep_as_set(desk.name)

    saved = (
        ("lesson", "Lesson file", "To open again, and for “aggviz mark”", partial(_save, form, lesson)),
        ("live", "Live page", "One file that plays the lesson, offline", partial(make_page, homework=False)),
        ("homework", "Homework page", "The same with no answers, and “Hand in”", partial(make_page, homework=True)),
    )
    entries = [form.button(f"save/{name}", entry(label, use), act, data_once="") for name, label, use, act in saved]
    entries.append(explore_entry(form))
    if course.step and desk.name != desk.bookcase.writing:
        adding = entry("Add this step to my lesson", desk.destination)
        entries.append(form.button("collect", adding, partial(desk.collect, course.step), data_once="", data_stay=""))
    return [*entries, links(form, _link(desk))]


def homework_line(form: LessonForm, desk: Desk) -> Markup:
    """Once a lesson has been set: how to mark it, and the version to mark against."""
    lesson, as_set = form.course.lesson, desk.bookcase.as_set(desk.name)
    if as_set is None:
        return Markup("")
    if homework_name(as_set) != homework_name(lesson):
        button = form.button("save/set", "Save it as it was", partial(_save, form, as_set), data_once="")
        return tag("p", _CHANGED, button, class_="offer")
    command = tag("code", f"aggviz mark {_file_name(lesson)} FOLDER -o marks.csv")
    button = form.button("save/set", "Save the lesson", partial(_save, form, lesson), data_once="")
    return tag("p", "To mark it, put the students’ files in a folder, and run", command, button, class_="offer")


def _file_name(lesson: Lesson) -> str:
    return f"{file_stem(lesson.title)}.json"


def _save(form: LessonForm, lesson: Lesson) -> None:
    form.left.download = Download(_file_name(lesson), write_readably(lesson))


def _link(desk: Desk) -> dict[str, str] | None:
    """Someone else's browser does not have the user's own lesson, so its link holds it."""
    course = desk.course
    query = {"lesson": desk.name, "at": "1" if course.place.editing else course.to_query()["at"]}
    if not desk.bookcase.is_own(desk.name):
        return query
    packed = pack_text(compact_json(course.lesson))
    return query | {"lesson": TALK, TALK: packed} if len(packed) + REST_OF_LINK <= LONGEST_LINK else None
