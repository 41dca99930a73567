"""The walls, as they are typed."""

import re
from fractions import Fraction
from functools import partial

from aggviz.canvas.form import Form, labelled
from aggviz.canvas.gestures.walls import add_wall
from aggviz.canvas.sections.parts import adder, first_and_last, new_entries, paged, section, unless_moving
from aggviz.drawing.markup import Markup
from aggviz.notation.names import QUOTED_NAME
from aggviz.notation.writing import read_list, write_list
from aggviz.scene import edits
from aggviz.scene.scene import Scene

_SIGNS = {"<=": "≤", ">=": "≥"}
_SIGN_OR_NAME = re.compile(rf"(?<!\\){QUOTED_NAME}|[<>]=")
# No row of C has one of these, and every comparison does.
_COMPARES = re.compile(r"[<>=≤≥⩽⩾≦≧]|\\[lg]e")


def walls(form: Form) -> Markup:
    scene = form.scene
    if scene.features is None and not scene.constraints:
        return Markup("")

    def add(text: str) -> Scene:
        return edits.append(scene, "constraints", _entry(text)) if text.strip() else scene

    plus = adder(form, "constraints", "Add a wall", partial(_another, form))
    rows = paged(form, "Walls", len(scene.constraints or ()), partial(_wall, form))
    first, last = first_and_last(scene.dimensions)
    hint = f"Type a wall, such as {first} <= 2 {last}"
    typed = unless_moving(form, partial(new_entries, form, "constraints", "wall", hint, add))
    return section("Walls", "limits that one agent cannot break", plus, rows, typed)


def _wall(form: Form, index: int) -> Markup:
    scene, path = form.scene, f"constraints/{index}"
    written = (scene.constraints or ())[index]
    drawn = [wall for wall, source in enumerate(form.analysis.resolved.wall_entries) if source == index]

    def rewrite(text: str) -> Scene:
        return scene.set(path, _entry(text) if text.strip() else None)

    if isinstance(written, str):
        text = _SIGN_OR_NAME.sub(lambda found: _SIGNS.get(found[0], found[0]), written)
    else:
        text = write_list(written)
    parts = [form.text(path, f"Wall {index + 1}", text, rewrite)]
    if len(drawn) == 1:
        flip = partial(edits.flip_wall, scene, drawn[0])
        parts.append(form.edit_button(f"{path}/flip", "⇄", flip, class_="sign", **labelled(f"Flip wall {index + 1}")))
    parts.append(form.remover("constraints", index, f"wall {index + 1}", partial(scene.set, path, None)))
    return form.row(path, *parts, lights=" ".join(f"wall/{wall}" for wall in drawn))


def _entry(text: str) -> object:
    """A comparison, or a row of C such as `1, 1, -2`."""
    return read_list(text) if "," in text and not _COMPARES.search(text) else text.strip()


def _another(form: Form) -> Scene:
    """One more wall, which holds a dimension under a multiple of the rest. Each call gives a new one."""
    size = len(form.scene.dimensions)
    rounds, turn = divmod(len(form.analysis.resolved.walls), size)
    return add_wall(form.workspace.stage(), tuple(Fraction(1 if i == turn else -2 - rounds) for i in range(size)))
