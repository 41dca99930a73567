"""Getting a scene out: a report, its file, its figures and its link."""

from aggviz.canvas.export import report_html
from aggviz.canvas.figure import Renderers
from aggviz.canvas.form import Form
from aggviz.canvas.sections.parts import Part
from aggviz.canvas.tools.figures import figure_entries
from aggviz.canvas.tools.links import link_lines, too_long_for_link
from aggviz.canvas.tools.menus import menu
from aggviz.canvas.tools.saving import entry, save_button
from aggviz.drawing.markup import Markup
from aggviz.scene.files import write_scene
from aggviz.scene.links import fits_in_link, pack


def share_menu(
    form: Form,
    address: str | None,
    files: Part | None = None,
    extra: Part | None = None,
    renderers: Renderers | None = None,
) -> Markup:
    """Links lead to `address`, if the host has one. `files` and `extra` draw its own entries, before and after them.

    A host with `renderers` also offers PDF and GIF.
    """
    workspace, scene = form.workspace, form.scene
    shown = (workspace.analysis, workspace.view, workspace.before)
    report = entry("Report", "One page that anyone can open, offline, and print")
    return menu(
        "Share",
        save_button(form, ".html", report, lambda: report_html(*shown)),
        files(form) if files else "",
        save_button(form, ".json", entry("Scene file", "To open again, from Examples"), lambda: write_scene(scene)),
        figure_entries(form, renderers),
        "" if address is None else _links(form, address),
        extra(form) if extra else "",
    )


def _links(form: Form, address: str) -> Markup:
    if not fits_in_link(form.scene):
        return too_long_for_link("scene")
    return link_lines(address, form.workspace.view.to_query() | {"scene": pack(form.scene)})
