"""Typing a scene's parameters, its title and note, and the file itself."""

from functools import partial
from typing import Any

from aggviz.app.editor.widgets import ADD, heading, one_row, renamer
from aggviz.app.fields import Fields
from aggviz.notation.writing import read_entry
from aggviz.scene import edits
from aggviz.scene.files import read_scene, write_scene
from aggviz.scene.scene import Scene
from aggviz.text import number


def parameters(fields: Fields) -> None:
    def set_end(name: str, end: str, scene: Scene, text: str) -> Scene:
        return scene.set(f"parameters/{name}", _written_parameter(scene, name) | {end: read_entry(text)})

    heading("Parameters", "Use a name such as q in any number or wall. Each gets a slider under the boards.")
    for index, (name, resolved) in enumerate(fields.workspace.analysis.resolved.parameters.items()):
        written = _written_parameter(fields.scene, name)
        with one_row("bottom"):
            fields.text(f"parameter_names/{index}", f"Parameter {index + 1}", name, renamer(name))
            for end, value in zip(("value", "min", "max"), resolved, strict=True):
                text = str(written.get(end, number(value, 6)))
                fields.text(f"parameters/{name}/{end}", end.capitalize(), text, partial(set_end, name, end))
            fields.remove(f"parameters/{name}", "this parameter", partial(edits.remove_parameter, name=name))
        fields.show_faults()
    fields.button("add/parameters", "Parameter", edits.add_parameter, **ADD)
    fields.show_faults()


def description(fields: Fields) -> None:
    heading("Title and note", "They stand above the verdict, and in reports.")
    fields.words("title", "Title", fields.scene.title)
    fields.words("note", "Note", fields.scene.note)
    fields.show_faults()


def whole_scene(fields: Fields) -> None:
    text = write_scene(fields.scene)
    fields.long_text("scene", "The scene file", text, lambda _, typed: read_scene(typed), height=320)
    fields.show_faults()


def _written_parameter(scene: Scene, name: str) -> dict[str, Any]:
    """A file may give a bare number in place of a value and its range."""
    entry = scene.get(f"parameters/{name}")
    return entry if isinstance(entry, dict) else {"value": entry}
