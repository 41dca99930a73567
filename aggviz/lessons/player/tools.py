"""The line above a lesson: its title and its tools."""

from collections.abc import Iterable, Mapping
from functools import partial

from aggviz.canvas.tools.links import link_lines, too_long_for_link
from aggviz.canvas.tools.menus import menu
from aggviz.canvas.tools.saving import entry
from aggviz.drawing.markup import Markup, joined, tag
from aggviz.lessons.glossary import glossary
from aggviz.lessons.player.attempt import Attempt
from aggviz.lessons.player.course import Place
from aggviz.lessons.player.lesson_form import LessonForm
from aggviz.text import quoted

_UNKEPT = "This browser is not keeping your work: its storage is full or switched off. A reload will lose it."


def top_line(form: LessonForm, title: Markup, tools: Iterable[Markup]) -> Markup:
    course, back = form.course, Markup("")
    if course.place.name and course.has_shelf:
        back = form.button("shelf", "‹ Lessons", partial(course.go, Place()), class_="up", data_once="")
    own = [draw(form) for draw in form.host.tools]
    line = tag("div", back, title, tag("div", *own, *tools, class_="toolbar"), class_="top")
    problem = tag("p", course.problem, role="alert", class_="fault")
    return joined([line, tag("div", problem, form.faults(), tag("p", _UNKEPT, class_="fault warning unkept"))])


def glossary_menu() -> Markup:
    entries = (
        joined([tag("dt", word), tag("dd", entry.meaning, " ", tag("i", f"In the papers: {entry.term}."))])
        for word, entry in glossary().items()
    )
    return menu("Glossary", tag("dl", *entries, tabindex=0))


def reset_menu(form: LessonForm) -> Markup:
    """A menu, so that one stray click loses nothing."""
    course = form.course
    if course.place.name:
        words = entry("Start this lesson again", f"Clears your answers and drags in {quoted(course.lesson.title)}")
    else:
        words = entry("Start all lessons again", "Clears your answers and drags in every lesson")
    return menu("Reset", form.button("reset", words, course.reset, data_once=""))


def explore_entry(form: LessonForm) -> Markup:
    step, attempt, open_in_explore = form.course.step, form.course.attempt, form.host.open_in_explore
    if not (open_in_explore and step and step.scene):
        return Markup("")
    scene = attempt.live.workspace.scene if isinstance(attempt, Attempt) and attempt.live.workspace else step.scene
    words = entry("Open in Explore", "This scene, with everything to drag and type")
    return form.button("to-explore", words, lambda: open_in_explore(scene.set("title", scene.title or step.title)))


def links(form: LessonForm, query: Mapping[str, str] | None) -> Markup:
    """`query` is None for a lesson that no link can hold."""
    if form.host.address is None:
        return Markup("")
    return too_long_for_link("lesson") if query is None else link_lines(form.host.address, query)
