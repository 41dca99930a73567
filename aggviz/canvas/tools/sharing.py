"""Getting a scene out: a report, its file, its boards and its link."""

from collections.abc import Callable
from urllib.parse import urlencode

from aggviz.canvas.export import boards_svg, report_html
from aggviz.canvas.form import Form
from aggviz.canvas.form_state import Download
from aggviz.canvas.sections.parts import Part
from aggviz.canvas.tools.menus import menu
from aggviz.drawing.markup import Markup, joined, tag
from aggviz.scene.files import file_stem, write_scene
from aggviz.scene.limits import LONGEST_LINK
from aggviz.scene.links import fits_in_link, pack


def share_menu(form: Form, address: str | None, files: Part | None = None, extra: Part | None = None) -> Markup:
    """Links lead to `address`, if the host has one. `files` and `extra` draw its own entries, before and after them."""
    workspace, scene = form.workspace, form.scene
    shown = (workspace.analysis, workspace.view, workspace.before)

    def saver(ending: str, label: str, meaning: str, write: Callable[[], str]) -> Markup:
        def save() -> None:
            form.state.download = Download(f"{file_stem(scene.title)}.{ending}", write())

        return form.button(f"save/{ending}", entry(label, meaning), save, data_once="")

    return menu(
        "Share",
        saver("html", "Report", "One page that anyone can open, offline, and print", lambda: report_html(*shown)),
        files(form) if files else "",
        saver("json", "Scene file", "To open again, from Examples", lambda: write_scene(scene)),
        saver("svg", "Boards as SVG", "For a PNG, use the button above any view", lambda: boards_svg(*shown)),
        "" if address is None else _links(form, address),
        extra(form) if extra else "",
    )


def entry(label: str, meaning: str) -> Markup:
    """What a button in a menu says."""
    return joined([tag("b", label), " ", tag("span", meaning, class_="small")])


def _links(form: Form, address: str) -> Markup:
    if not fits_in_link(form.scene):
        words = f"This scene is too long for a link of {LONGEST_LINK:,} characters. Share the file."
        return tag("div", tag("p", words, class_="small"), class_="links")
    query = form.workspace.view.to_query() | {"scene": pack(form.scene)}
    lines = []
    for label, keys in (("Link", query), ("Link to present", {"present": "1"} | query)):
        link = tag("input", type="text", readonly="", value=f"{address}?{urlencode(keys, safe=',')}", aria_label=label)
        lines.append(
            tag("div", tag("b", label), link, tag("button", "Copy", type="button", data_copy=""), class_="line")
        )
    reach = "on this computer" if address.startswith("file:") else "for people who can reach this server"
    return tag("div", *lines, tag("p", f"A link works only {reach}.", class_="small"), class_="links")
