"""The editor's list: a row for each step, of which one is open."""

from collections.abc import Callable
from functools import partial

from aggviz.canvas.form import labelled
from aggviz.canvas.workspace import Workspace
from aggviz.drawing.markup import Markup, joined, tag
from aggviz.errors import InputError
from aggviz.lessons.editor import edits
from aggviz.lessons.editor.desk import Desk
from aggviz.lessons.editor.question_fields import question_fields
from aggviz.lessons.editor.step_form import StepForm
from aggviz.lessons.editor.task_fields import task_fields
from aggviz.lessons.lesson import Look, Step
from aggviz.lessons.pictures import look_of
from aggviz.lessons.player.lesson_form import LessonForm
from aggviz.scene.gallery import example, shelves

_TEXT_HINT = "What to say. A formula goes between dollars, as in $x^2$"
# Three boards would be too small beside a step's words.
_USUAL_LOOK = Look(panels=("outputs", "features"))


def step_list(form: LessonForm, desk: Desk, explored: Callable[[], Workspace]) -> Markup:
    """`explored` gives what Explore shows."""
    course, rows = form.course, []
    if summary := course.lesson.summary:
        field = form.field("summary", "Summary", summary, lambda text: desk.describe(summary=text or None), long=True)
        rows.append(tag("div", field, form.faults(), data_row="summary"))
    for index, step in enumerate(course.lesson.steps):
        fields, is_open = StepForm(form, desk, step), index == course.place.position
        parts = [_heading(fields, index, is_open=is_open), *(_body(fields, explored) if is_open else ())]
        # A field can go, as when its question is removed, and its refused text goes with it.
        for path in fields.unsaved:
            if is_open and not form.has(path):
                del form.drafts[path]
        rows.append(tag("div", *parts, class_="step open" if is_open else "step", data_row=step.id))
    adder = form.button("add", "+ Add a step", desk.add, class_="quiet", data_once="")
    return tag(
        "div", *rows, tag("div", adder, form.faults(), data_row="add"), class_="list", role="group", aria_label="Steps"
    )


def _heading(fields: StepForm, index: int, *, is_open: bool) -> Markup:
    form, desk, step, number = fields.form, fields.desk, fields.step, index + 1

    def sign(name: str, symbol: str, label: str, act: Callable[[], None], *, stuck: bool = False) -> Markup:
        state = {"aria_disabled": "true" if stuck else None, **labelled(label)}
        return form.button(fields.path(name), symbol, act, class_="sign", data_once="", **state)

    if is_open:
        title = fields.words("title", f"Title of step {number}", long=False, placeholder="Title")
    else:
        words = joined(
            [form.typeset(step, step.title) or "Untitled", " ", tag("span", _contents(fields), class_="small")]
        )
        title = form.button(
            fields.path("open"), words, partial(form.course.go_to_step, index), class_="opener", data_once=""
        )
    return fields.line(
        "heading",
        tag("b", str(number), class_="number"),
        title,
        sign("up", "↑", f"Move step {number} up", partial(desk.move, step, -1), stuck=index == 0),
        sign(
            "down",
            "↓",
            f"Move step {number} down",
            partial(desk.move, step, 1),
            stuck=number == len(form.course.lesson.steps),
        ),
        sign("remove", "×", f"Remove step {number}", partial(desk.remove, step)),
    )


def _contents(fields: StepForm) -> str:
    """It takes no analysis, so a long lesson stays quick."""
    step = fields.step
    if fields.unsaved:
        return "⚠ some text is not saved"
    if (step.predict and step.predict.answer is None) or (step.task and step.task.solution is None):
        return "⚠ unfinished"
    return ", ".join(name for name, part in (("question", step.predict), ("task", step.task)) if part)


def _body(fields: StepForm, explored: Callable[[], Workspace]) -> list[Markup]:
    step = fields.step
    parts = [fields.line("text", fields.words("text", "Text", placeholder=_TEXT_HINT))]
    parts += [
        fields.line(name, fields.words(name, name.capitalize())) for name in ("note", "source") if getattr(step, name)
    ]
    if step.plain_dollars is not None:
        typeset = fields.putting(lambda ticked: edits.changed(step, plain_dollars=not ticked))
        tick = fields.form.tick(
            fields.path("dollars"), "Typeset formulas between dollars", not step.plain_dollars, typeset
        )
        parts.append(fields.line("dollars", tick))
    parts.append(fields.line("picture", _picture_menu(fields, explored)))
    try:
        picture = fields.desk.live(step).picture
    except InputError:
        picture = None
    adders = []
    if step.predict:
        parts.append(question_fields(fields, step.predict))
    else:
        adders.append(fields.button("ask", "+ Question", partial(edits.with_question, step)))
    if step.task and picture:
        parts.append(task_fields(fields, step.task, picture))
    elif picture:
        adders.append(fields.button("set", "+ Task", partial(edits.with_task, step)))
    return [*parts, fields.line("adders", *adders)]


def _picture_menu(fields: StepForm, explored: Callable[[], Workspace]) -> Markup:
    step = fields.step

    def chosen(key: str) -> Step:
        if key == "as it is":
            return step
        if key == "in Explore":
            return edits.with_picture(step, scene=explored().scene, look=look_of(explored().view))
        if key in ("none", "simulated"):
            return edits.with_picture(step, simulated=key == "simulated")
        return edits.with_picture(step, scene=example(key), look=_USUAL_LOOK)

    own = {
        "none": "None: text alone",
        "in Explore": "The scene that is open in Explore",
        "simulated": "A simulated team",
    }
    value = "none" if step.simulation is None else "simulated"
    if step.scene:
        own, value = {"as it is": step.scene.title or "This scene"} | own, "as it is"
    examples = {
        shelf: {name: scene.title or name for name, scene in scenes.items()} for shelf, scenes in shelves().items()
    }
    menu = fields.form.grouped_choice(
        fields.path("picture"), "Picture", value, {"": own} | examples, fields.putting(chosen)
    )
    return tag("label", tag("span", "Picture"), menu, class_="captioned")
