"""A step's question, in the editor."""

from functools import partial

from aggviz.canvas.form import labelled
from aggviz.drawing.markup import Markup, tag
from aggviz.lessons.editor import edits
from aggviz.lessons.editor.step_form import StepForm
from aggviz.lessons.lesson import MOST_ENTRIES, Prediction, Step


def question_fields(fields: StepForm, prediction: Prediction) -> Markup:
    step, choices = fields.step, prediction.choices
    remove = fields.remover("predict", "the question", partial(edits.changed, step, predict=None))
    heading = tag("h2", "Question ", tag("span", "Tick the right answer"))
    lines = [
        fields.line("predict", heading, remove),
        fields.line("question", fields.words("predict/question", "The question")),
        *(_choice(fields, prediction, index) for index in range(len(choices))),
    ]
    if len(choices) < MOST_ENTRIES:
        add = fields.putting(lambda text: edits.within(step, "predict", choices=(*choices, text)) if text else step)
        more = fields.form.field(
            fields.path("choice"), "Another choice", "", add, placeholder="Another choice", data_fresh=""
        )
        lines.append(fields.line("choice", tag("span", class_="sign"), more, tag("span", class_="sign")))
    lines.append(fields.line("why", fields.words("predict/why", "Why", placeholder="Why, shown after the answer")))
    if giveaways := edits.giveaways(step):
        others = tuple(name for name in prediction.hide or () if name not in giveaways)
        hide = fields.putting(
            lambda ticked: edits.within(step, "predict", hide=others + giveaways if ticked else others)
        )
        label = "Hide the verdict until they answer"
        lines.append(
            fields.line(
                "hide", fields.form.tick(fields.path("hide"), label, "verdict" in (prediction.hide or ()), hide)
            )
        )
    return tag("section", *lines, data_row=fields.path("question fields"))


def _choice(fields: StepForm, prediction: Prediction, index: int) -> Markup:
    step, choices, name = fields.step, prediction.choices, f"choices/{index}"

    def reworded(text: str) -> Step:
        if not text:
            return edits.without_choice(step, index)
        return edits.within(step, "predict", choices=(*choices[:index], text, *choices[index + 1 :]))

    is_right = index == prediction.answer
    right = fields.button(
        f"{name}/right",
        "✓",
        partial(edits.within, step, "predict", answer=index),
        class_="sign right",
        aria_pressed=str(is_right).lower(),
        **labelled(f"Choice {index + 1} is right"),
    )
    text = fields.form.field(fields.path(name), f"Choice {index + 1}", choices[index], fields.putting(reworded))
    return fields.line(
        name, right, text, fields.remover(name, f"choice {index + 1}", partial(edits.without_choice, step, index))
    )
