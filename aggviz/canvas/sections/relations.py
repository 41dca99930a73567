"""The relations that the probabilities must respect, typed or picked, and the repair."""

from functools import partial

from aggviz.analysis.repair_words import repair_meaning
from aggviz.canvas.form import Form
from aggviz.canvas.sections.amounts import fixed_amounts, hidden_amounts
from aggviz.canvas.sections.parts import first_and_last, fold, new_entries, paged, section, unless_moving
from aggviz.canvas.walk_phrases import relation
from aggviz.drawing.markup import Markup, joined, tag
from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import NEGLIGIBLE_PLACES
from aggviz.notation.chains import chain_warning
from aggviz.notation.relations import RELATION_KINDS, write_relation
from aggviz.scene import edits
from aggviz.scene.scene import Scene
from aggviz.text import clipped, some_of

_TITLE = "Must fit together"
# Unasked events are no questions, so they cannot be ticked.
_KINDS = {"": "Pick…"} | {
    name: f"{name}: {kind.description}" for name, kind in RELATION_KINDS.items() if name != "unasked"
}
_FIXED = "Keep fixed"


def relations(form: Form) -> Markup:
    """Folded away in a scene that is not about probabilities."""
    if form.scene.relations is None and form.scene.features and not form.probabilities:
        return fold(form, _TITLE, "if these are probabilities", _fields)
    return section(
        _TITLE, "as probabilities", unless_moving(form, partial(_fields, form)), _repairs(form), _fixed(form)
    )


def _fields(form: Form) -> Markup:
    scene, state = form.scene, form.state

    def add(text: str) -> Scene:
        return edits.append(scene, "relations", text.strip()) if text.strip() else scene

    first, last = first_and_last(_events(form))
    rows = [
        paged(form, "Relations", len(scene.relations or ()), partial(_relation, form)),
        new_entries(form, "relations", "relation", f"Type one, such as {first} -> {last}", add, _kinds),
    ]
    if state.picked_kind:
        rows.append(_picker(form))
    if not scene.relations:
        rows.append(_switch(form))
    return joined(rows)


def _events(form: Form) -> tuple[str, ...]:
    """The questions that a new relation may use."""
    system, names = form.analysis.system, form.scene.dimensions
    conditional = system.conditionals if system else []
    return tuple(name for index, name in enumerate(names) if index not in conditional) or names


def _relation(form: Form, index: int) -> Markup:
    scene, system, path = form.scene, form.analysis.system, f"relations/{index}"
    written = (scene.relations or ())[index]

    def meaning() -> Markup:
        if warning := chain_warning(written):
            return tag("p", warning, class_="fault warning")
        stated = system.relations[index] if system else None
        if stated is None or stated.kind not in RELATION_KINDS:
            return Markup("")
        return tag("p", relation(stated, written), class_="small")

    label = f"Relation {index + 1}"
    typed = form.text(path, label, written, lambda text: scene.set(path, text.strip() or None))
    remover = form.remover("relations", index, label.lower(), partial(scene.set, path, None))
    return form.row(path, typed, remover, lights="polytope", below=meaning)


def _kinds(form: Form) -> Markup:
    def pick(kind: str) -> None:
        form.state.picked_kind, form.state.picked = kind, []

    return form.choice("relations/kind", "Pick a relation", "", _KINDS, pick)


def _picker(form: Form) -> Markup:
    scene, state = form.scene, form.state
    picked = [name for name in state.picked if name in scene.dimensions]
    written = write_relation(state.picked_kind, picked)

    def tick(name: str, ticked: bool) -> None:
        state.picked = [other for other in picked if other != name] + ([name] if ticked else [])

    def add() -> None:
        form.workspace.commit(edits.append(scene, "relations", written))
        cancel()

    def cancel() -> None:
        state.picked_kind = ""

    boxes = (
        form.tick(f"dimensions/{index}/picked", name, name in picked, partial(tick, name))
        for index, name in enumerate(scene.dimensions)
    )
    return form.row(
        "relations/picker",
        tag("p", f"Tick the questions in order: {RELATION_KINDS[state.picked_kind].description}.", class_="small"),
        tag("div", *boxes, class_="ticks"),
        tag("p", written),
        tag(
            "div",
            form.button("relations/add", "Add this relation", add, data_once=""),
            form.button("relations/cancel", "Cancel", cancel, data_once=""),
            class_="line",
        ),
        class_="picker",
    )


def _switch(form: Form) -> Markup:
    """With no relation, the amounts may still be read as probabilities."""

    def switch(ticked: bool) -> None:
        form.workspace.commit(form.scene.set("relations", [] if ticked else None))

    box = form.tick("relations/range", "Check that each lies between 0 and 1", form.scene.relations is not None, switch)
    return form.row("relations/range", box)


def _repairs(form: Form) -> Markup:
    audit = form.analysis.coherence
    if audit is None:
        return Markup("")
    rows = [_repair(form, "repair", "ring", audit.repaired, repair_meaning(audit))]
    if form.view.log_repair and (point := form.analysis.log_repair) is not None:
        rows.append(_repair(form, "log repair", "diamond", point, "best under the log score, which avoids 0 and 1"))
    return tag("div", *rows)


def _repair(form: Form, name: str, sign: str, point: Floats, meaning: str) -> Markup:
    cells = fixed_amounts(point.round(NEGLIGIBLE_PLACES).tolist()) if form.view.shows("path") else hidden_amounts(form)
    who = tag("span", tag("span", class_=sign), tag("b", name), class_="who")
    below = tag("p", meaning, class_="small")
    return form.row(name, who, cells, lights="repair", class_="amounts result", below=lambda: below)


def _fixed(form: Form) -> Markup:
    """Offered only where the amounts are probabilities and nothing else, but shown wherever it is in use."""
    scene = form.scene
    if not scene.fixed and (not scene.relations or form.analysis.model):
        return Markup("")

    def tick(name: str, ticked: bool) -> None:
        form.workspace.commit(edits.set_fixed(scene, name, ticked))

    def ticks(form: Form) -> Markup:
        boxes = (
            form.tick(f"dimensions/{index}/fixed", name, name in (scene.fixed or ()), partial(tick, name))
            for index, name in enumerate(scene.dimensions)
        )
        return form.row("fixed", *boxes, class_="ticks")

    return fold(form, _FIXED, some_of(list(map(clipped, scene.fixed or ()))) or "answers that you trust", ticks)
