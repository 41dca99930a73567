"""Beside the editor's list: the open step's words as they will be set, its picture, and what is wrong with it."""

from functools import partial

from aggviz.canvas.boards.stage import board_titles
from aggviz.canvas.reveal import layers_in_use
from aggviz.canvas.tools.menus import menu
from aggviz.canvas.view import LAYERS
from aggviz.drawing.markup import Markup, tag
from aggviz.errors import InputError
from aggviz.lessons import pictures
from aggviz.lessons.cautions import cautions
from aggviz.lessons.editor import edits
from aggviz.lessons.editor.desk import Desk
from aggviz.lessons.editor.step_form import StepForm
from aggviz.lessons.lesson import Step
from aggviz.lessons.player.lesson_form import LessonForm
from aggviz.lessons.player.step_page import opening_words, picture_part
from aggviz.lessons.player.words import checklist
from aggviz.lessons.tasks import passes
from aggviz.lessons.validation import checked_start

_NO_STEPS = "This lesson has no steps yet. Add one here, or add a view from Explore, under Share."


def proof(form: LessonForm, desk: Desk) -> Markup:
    step = form.course.step
    if step is None:
        return tag("div", tag("p", _NO_STEPS), class_="stage")
    try:
        live = desk.live(step)
    except InputError as error:
        return tag("div", tag("p", f"{error} Choose another picture.", role="alert", class_="fault"), class_="stage")
    # What stands above the boards must keep its height while a handle is held.
    above = tag("div", data_unchanged="") if form.moving else tag("div", *_above(form, desk, step), class_="words")
    is_open = desk.solving and step.task is not None and not passes(step.task, live.picture)
    return tag(
        "div",
        above,
        checklist(form, step, step.task, live.picture) if step.task else tag("div"),
        picture_part(form, desk.on_canvas(step), live, predicting=False, is_open=is_open),
        class_="stage",
    )


def layers_menu(fields: StepForm) -> Markup:
    step = fields.step
    try:
        workspace = fields.desk.live(step).workspace
    except InputError:
        workspace = None
    if workspace is None:
        return Markup("")
    shown = pictures.shown(step, predicting=False)

    def toggled(part: str, name: str, ticked: bool) -> Step:
        names = {*shown[part], name} if ticked else set(shown[part]) - {name}
        return edits.within(step, "view", **{part: [each for each in pictures.SCENE_PARTS[part] if each in names]})

    def tick(part: str, name: str, label: str) -> Markup:
        act = fields.putting(partial(toggled, part, name))
        return fields.form.tick(fields.path(f"{part}/{name}"), label, name in shown[part], act)

    boards = board_titles(workspace.analysis)
    return menu(
        "Layers",
        *(tick("layers", layer, LAYERS[layer]) for layer in layers_in_use(workspace.analysis)),
        *(tick("panels", name, f"Board: {title}") for name, title in boards.items() if len(boards) > 1),
    )


def _above(form: LessonForm, desk: Desk, step: Step) -> list[Markup]:
    start = pictures.start(step) if desk.solving else desk.live(step).picture
    words = opening_words(form, desk.on_canvas(step), start, predicting=False)
    if step.task is None:
        return [*words, _status(form, step)]

    def side(label: str, solving_id: str | None) -> Markup:
        pressed = str((solving_id is not None) == desk.solving).lower()
        return form.button(
            f"{step.id}/{label}", label, partial(setattr, desk, "solving_id", solving_id), aria_pressed=pressed
        )

    doing = "Solve the task once, as a student would." if desk.solving else "Drag to set where students start."
    sides = tag("div", side("Start", None), side("Solution", step.id), tag("span", doing), class_="sides")
    return [*words, sides, _status(form, step)]


def _status(form: LessonForm, step: Step) -> Markup:
    found: list[str] = []
    try:
        found += cautions(step, form.host.typeset)
        checked_start(step)
    except InputError as error:
        found.append(error.cause)
    if step.task and not found:
        return tag("p", "✓ Ready: the start fails the task, and your solution passes.", class_="met", role="status")
    return tag("p", " ".join(found), class_="fault warning", role="status")
