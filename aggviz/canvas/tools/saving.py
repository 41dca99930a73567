"""The buttons in a menu that save a file."""

from collections.abc import Callable

from aggviz.canvas.form import Form
from aggviz.canvas.form_state import Download
from aggviz.drawing.markup import Markup, joined, tag
from aggviz.scene.files import file_stem


def save_button(form: Form, ending: str, label: Markup, write: Callable[[], str | bytes], detail: str = "") -> Markup:
    """The file is named after the scene, and then the `detail`."""

    def save() -> None:
        stem = "-".join(filter(None, [file_stem(form.scene.title), detail]))
        form.state.download = Download(stem + ending, write())

    return form.button(f"save/{ending.removeprefix('.')}", label, save, data_once="")


def entry(label: str, meaning: str) -> Markup:
    """What a button in a menu says."""
    return joined([tag("b", label), " ", tag("span", meaning, class_="small")])
