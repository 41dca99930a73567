"""The parts of a scene that are edited less often: features, dimensions, the goal, parameters and the title."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from aggviz.canvas.form import Form
from aggviz.canvas.sections.parts import captioned, fold, in_order, numbers, paged, renamer, section, words
from aggviz.drawing.markup import Markup, joined, tag
from aggviz.notation.writing import read_entry
from aggviz.quote.scenes import probabilities_only
from aggviz.scene import edits
from aggviz.scene.scene import Scene
from aggviz.text import number


def features(form: Form) -> Markup:
    return fold(form, "Features", "what a prompt can ask for", _features)


def dimensions(form: Form) -> Markup:
    if form.probabilities:
        return fold(form, "Questions", "each is true or false", partial(_dimensions, noun="question"))
    return fold(form, "Dimensions", "what an answer is made of", partial(_dimensions, noun="dimension"))


def rest(form: Form) -> Markup:
    return fold(form, "More", "title, sliders" if form.probabilities else "title, goal, sliders", _rest)


def wanted_output(form: Form) -> Markup:
    """The goal by itself, for a page that designs a team for it."""
    scene = form.scene
    example = ", ".join("1" for _ in scene.dimensions)
    parts = [numbers(form, "goal", "The output that you want", scene.goal, if_empty=f"Such as {example}")]
    if scene.goal is None:
        near_team = tuple(amount.limit_denominator(1000) for amount in form.analysis.team_output)
        start = edits.written(near_team if any(near_team) else (Fraction(1),) * len(near_team))
        parts.append(form.edit_button("goal/place", "Place a goal", partial(scene.set, "goal", start), class_="main"))
    return section("The output that you want:", in_order(scene.dimensions), form.row("goal", *parts))


def _features(form: Form) -> Markup:
    scene = form.scene

    def rename(index: int, text: str) -> Scene:
        named = scene.set("feature_names", scene.feature_labels)
        return named.set(f"feature_names/{index}", text.strip() or f"feature {index + 1}")

    rows = [tag("p", f"How much each counts: {in_order(scene.dimensions)}.", class_="small")]
    for index, (name, row) in enumerate(zip(scene.feature_labels, scene.features or (), strict=True)):
        path, label = f"features/{index}", f"feature {index + 1}"
        parts = (
            form.text(f"feature_names/{index}", f"Name of {label}", name, partial(rename, index)),
            numbers(form, path, label.capitalize(), row),
            form.remover("features", index, label, partial(edits.remove_feature, scene, index, form.analysis.outputs)),
        )
        rows.append(form.row(path, *parts, lights=f"feature/{index}"))
    return joined([*rows, _add_row(form, "features", "feature", edits.add_feature)])


def _dimensions(form: Form, noun: str) -> Markup:
    scene = form.scene

    def dimension(index: int) -> Markup:
        path, name, label = f"dimensions/{index}", scene.dimensions[index], f"{noun} {index + 1}"
        parts = [form.text(path, label.capitalize(), name, renamer(form, name))]
        if len(scene.dimensions) > 1:
            parts.append(form.remover("dimensions", index, label, partial(edits.remove_dimension, scene, index)))
        return form.row(path, *parts)

    rows = [paged(form, f"{noun.capitalize()}s", len(scene.dimensions), dimension)]
    rows.append(_add_row(form, "dimensions", noun, edits.add_dimension))
    if form.probabilities and scene.features:
        hint = "Features limit a scene to 8 questions and 8 agents. The agents keep their present answers."
        label = "Remove the features, to allow 200 questions"
        button = form.edit_button("features/none", label, lambda: probabilities_only(form.analysis).scene, title=hint)
        rows.append(form.row("features/none", button))
    return joined(rows)


def _rest(form: Form) -> Markup:
    scene = form.scene
    rows = [
        form.row("title", captioned("Title", words(form, "title", "Title", scene.title))),
        form.row("note", captioned("Note", words(form, "note", "Note", scene.note))),
    ]
    if not form.probabilities:
        goal = numbers(form, "goal", "Goal", scene.goal, if_empty=in_order(scene.dimensions))
        rows.append(form.row("goal", captioned("Goal", goal), lights="goal"))
    meaning = "Use a parameter’s name in any number or wall. Each gets a slider."
    rows.append(tag("p", meaning, class_="small"))
    if scene.parameters:
        rows.append(tag("div", *(tag("span", head) for head in ("name", "value", "min", "max")), class_="heads four"))
    rows += [_parameter(form, index, name) for index, name in enumerate(form.analysis.resolved.parameters)]
    return joined([*rows, _add_row(form, "parameters", "parameter", edits.add_parameter)])


def _parameter(form: Form, index: int, name: str) -> Markup:
    scene, path, entry = form.scene, f"parameters/{index}", f"parameters/{name}"
    written = scene.get(entry)
    # A file may give a bare number in place of a value and its range.
    if not isinstance(written, dict):
        written = {"value": written}

    def set_end(end: str, text: str) -> Scene:
        return scene.set(entry, written | {end: read_entry(text)})

    parts = [form.text(f"{path}/name", f"Parameter {index + 1}", name, renamer(form, name))]
    for end, value in zip(("value", "min", "max"), form.analysis.resolved.parameters[name], strict=True):
        text, label = str(written.get(end, number(value, 6))), f"{end.capitalize()} of {name}"
        parts.append(
            form.text(f"{path}/{end}", label, text, partial(set_end, end), entry=f"{entry}/{end}", title=label)
        )
    parts.append(form.remover("parameters", index, f"parameter {name}", partial(edits.remove_parameter, scene, name)))
    return form.row(path, *parts)


def _add_row(form: Form, field: str, noun: str, add: Callable[[Scene], Scene]) -> Markup:
    button = form.edit_button(f"{field}/add", f"+ {noun.capitalize()}", partial(add, form.scene), class_="quiet")
    return form.row(f"{field}/add", button)
