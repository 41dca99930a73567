"""The list of lessons as markup: a card for each, with a small picture and the reader's progress."""

from dataclasses import replace
from functools import cache

from aggviz.canvas.boards.draw import draw_boards
from aggviz.canvas.workspace import Workspace
from aggviz.drawing.markup import Markup, tag
from aggviz.lessons.library import COVERS, library
from aggviz.lessons.pictures import solution, view_of
from aggviz.lessons.player.course import Course
from aggviz.lessons.player.screen import styles
from aggviz.team_size.simulation.boards import answers_board
from aggviz.team_size.simulation.team import SimulatedTeam


def shelf_html(course: Course) -> Markup:
    cards = []
    for number, (name, lesson) in enumerate(library().items(), 1):
        done = [course.finished(name, index) for index in range(len(lesson.steps))]
        card = tag(
            "button",
            tag("span", _thumbnail(name), class_="thumbnail", aria_hidden="true", inert=""),
            tag("b", f"{number}. {lesson.title}"),
            tag("span", lesson.summary or ""),
            tag("span", _progress(done), class_="progress done" if all(done) else "progress"),
            type="button",
            data_action=f"go/{name}/{0 if all(done) else done.index(False)}",
        )
        cards.append(card)
    return tag("div", styles(), *cards, class_="shelf")


def _progress(done: list[bool]) -> str:
    if all(done):
        return "✓ Done"
    if any(done):
        return f"{done.count(True)} of {len(done)} steps"
    return f"{len(done)} steps"


@cache
def _thumbnail(name: str) -> Markup:
    step = library()[name].steps[COVERS[name]]
    picture = solution(step)
    if isinstance(picture, SimulatedTeam):
        return answers_board(picture, draggable=False)
    view = replace(view_of(step), handles=frozenset(), presenting=True)
    return draw_boards(Workspace(picture.scene, view).stage())[0].svg
