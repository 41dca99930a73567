"""The list of lessons as markup: a card for each, with a small picture and the reader's progress."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache, partial

from aggviz.canvas.boards.draw import draw_boards
from aggviz.canvas.view import View
from aggviz.canvas.workspace import Workspace
from aggviz.drawing.markup import Markup, joined, tag
from aggviz.lessons.lesson import Lesson
from aggviz.lessons.library import COVERS
from aggviz.lessons.pictures import Subject, view_of, written_solution
from aggviz.lessons.player.lesson_form import LessonForm
from aggviz.scene.scene import Scene
from aggviz.team_size.simulation.boards import answers_board
from aggviz.text import counted


def shelf_page(form: LessonForm) -> Markup:
    """A user's own lessons come first, and those of one title are told apart by a number."""
    own: list[Markup] = []
    shipped: list[Markup] = []
    titles: Counter[str] = Counter()
    for name, lesson in form.course.lessons.items():
        title = numbered_title(name, lesson)
        titles[title] += 1
        card = _card(form, name, lesson, title if titles[title] == 1 else f"{title} ({titles[title]})")
        (shipped if name in COVERS else own).append(card)
    return tag("div", *(tag("div", *cards, class_="shelf") for cards in (own, shipped) if cards))


def numbered_title(name: str, lesson: Lesson) -> str:
    return f"{list(COVERS).index(name) + 1}. {lesson.title}" if name in COVERS else lesson.title or "Untitled lesson"


def _card(form: LessonForm, name: str, lesson: Lesson, title: str) -> Markup:
    """Only the lessons that ship have covers, since another's scene may be slow to analyse."""
    done = list(map(form.course.progress(name).is_finished, lesson.steps))
    cover = Markup("")
    if name in COVERS:
        step = lesson.steps[COVERS[name]]
        cover = tag(
            "span", _thumbnail(written_solution(step), view_of(step)), class_="thumbnail", aria_hidden="true", inert=""
        )
    if done and all(done):
        progress = tag("span", "✓ Done", class_="progress met")
    else:
        count = f"{done.count(True)} of " if any(done) else ""
        progress = tag("span", count + counted(len(done), "step"), class_="progress")
    content = joined([cover, tag("b", title), tag("span", lesson.summary or ""), progress])
    return form.button(f"open/{name}", content, partial(form.course.open, name), data_once="")


@lru_cache(maxsize=len(COVERS))
def _thumbnail(subject: Subject, view: View) -> Markup:
    assert subject is not None
    if not isinstance(subject, Scene):
        return answers_board(subject, draggable=False)
    return draw_boards(Workspace(subject, replace(view, handles=frozenset(), presenting=True)).stage())[0].svg
