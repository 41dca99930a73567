"""Getting a scene in: the examples, and a file."""

from base64 import b64decode
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from aggviz.canvas.control_set import ControlSet
from aggviz.canvas.form import Form
from aggviz.canvas.tools.menus import menu
from aggviz.disk import FileKind
from aggviz.drawing.markup import Markup, tag
from aggviz.errors import InputError
from aggviz.scene.files import MOST_REPORT_BYTES, read_scene
from aggviz.scene.gallery import example, shelves
from aggviz.scene.limits import MOST_BYTES, check_size
from aggviz.scene.scene import Scene

_SCENE = FileKind(
    "A scene, its report or its live page",
    (".json", ".html", ".htm", ".txt"),
    MOST_REPORT_BYTES,
    "Choose a scene file or a report, as Share saves them. A table goes to Coherence, Team size or Measured.",
)


def examples_menu(form: Form, own_scenes: Sequence[Scene] = ()) -> Markup:
    """`own_scenes` take the gallery's place."""
    numbered = {str(number): scene for number, scene in enumerate(own_scenes, 1)}
    choice = form.control("examples", lambda name: form.workspace.open(numbered.get(name) or example(name)))
    choices = _own_shelf(numbered, choice) if own_scenes else _gallery_shelves(**choice)
    picker = file_picker(form, _SCENE, lambda content: form.workspace.open(read_scene(content)))
    limit = tag("span", f"{_SCENE.name}. The scene may take up {MOST_BYTES // 2**20} MB.", class_="small")
    own = tag("div", picker, limit, class_="own")
    return menu("Examples", own, choices)


@cache
def _gallery_shelves(**control: str) -> Markup:
    return tag("div", *(_shelf(*shelf) for shelf in shelves().items()), class_="shelves", **control)


def _own_shelf(scenes: Mapping[str, Scene], control: Mapping[str, str]) -> Markup:
    return tag("div", _shelf("On this page", scenes), class_="shelves single", **control)


def _shelf(heading: str, scenes: Mapping[str, Scene]) -> Markup:
    """All the buttons are one control, and each gives its own value."""
    buttons = (
        tag("button", scene.title or f"Scene {name}", type="button", value=name, data_once="")
        for name, scene in scenes.items()
    )
    return tag("div", tag("h2", heading), *buttons)


def first_quotes(form: Form) -> Markup:
    """For a visitor who has come for probabilities, and has no scene of their own yet."""
    return form.row(
        "offer",
        "Start from",
        _example_button(form, "blank-quote", "A blank forecast"),
        _example_button(form, "two-parties", "An example: two parties, each given 60%"),
        class_="offer",
    )


def _example_button(form: Form, name: str, label: str) -> Markup:
    return form.button(f"offer/{name}", label, lambda: form.workspace.open(example(name)), data_once="")


def file_picker(controls: ControlSet, kind: FileKind, use: Callable[[bytes], object]) -> Markup:
    def open_file(file: dict[str, Any]) -> None:
        """The browser sends no content for a file that is past the limit."""
        try:
            kind.check(file["name"])
            if file["content"] is None:
                check_size(file["size"])
            use(b64decode(file["content"]))
        except InputError as error:
            raise InputError(f"{file['name']}: {error}") from None

    field = tag("input", type="file", data_most_bytes=kind.most_bytes, **controls.control("file", open_file))
    return tag("label", "Open a file…", field)
