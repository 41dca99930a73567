"""Share's figures: which view, with or without the title, and in what format."""

from collections.abc import Callable
from dataclasses import replace

from aggviz.canvas.boards.stage import board_titles, path_board
from aggviz.canvas.figure import Renderers, SceneFigure
from aggviz.canvas.form import Form
from aggviz.canvas.latex.fragment import scene_latex
from aggviz.canvas.tools.saving import entry, save_button
from aggviz.drawing.markup import Markup, joined, tag
from aggviz.quote.scenes import probabilities_only

_NO_RENDERER = "PDF and GIF need the aggviz app."


def figure_entries(form: Form, renderers: Renderers | None) -> Markup:
    """Nothing is drawn until a button is pressed."""
    state = form.state
    if form.probabilities:
        whole = SceneFigure(probabilities_only(form.analysis), form.view, bare=state.bare_figure)
    else:
        whole = SceneFigure(form.analysis, form.view, form.workspace.before, bare=state.bare_figure)
    titles = board_titles(whole.analysis)
    # An edit can take the chosen board away.
    board = state.figure_board if state.figure_board in titles else ""
    chosen = replace(whole, view=replace(whole.view, boards=(board,))) if board else whole

    def still(ending: str, write: Callable[[SceneFigure], str | bytes]) -> Markup:
        label = tag("b", ending.removeprefix(".").upper())
        return save_button(form, ending, label, lambda: write(chosen), detail=board)

    if renderers:
        formats = [still(".pdf", renderers[".pdf"]), still(".svg", SceneFigure.svg), still(".png", renderers[".png"])]
    else:
        # The browser draws the PNG from the SVG: see menus.js.
        formats = [still(".svg", SceneFigure.svg), still(".png", SceneFigure.svg)]
    latex = entry("LaTeX", "The matrices, outputs and certificates, to paste")
    picker = tag(
        "div",
        _choices(form, titles, board),
        tag("div", *formats, class_="line formats"),
        "" if renderers else tag("p", _NO_RENDERER, class_="small"),
        class_="figure-picker",
        role="group",
        aria_label="Figure",
    )
    return joined(
        [
            picker,
            _animation(form, whole, renderers[".gif"]) if renderers else "",
            save_button(form, ".tex", latex, lambda: scene_latex(whole.analysis, bare=whole.bare)),
        ]
    )


def _choices(form: Form, titles: dict[str, str], board: str) -> Markup:
    def choose(name: str) -> None:
        form.state.figure_board = name

    def show_title(shown: bool) -> None:
        form.state.bare_figure = not shown

    views = form.choice("figure/board", "View in the figure", board, {"": "All views shown"} | titles, choose)
    title = form.tick("figure/title", "With title", not form.state.bare_figure, show_title)
    return tag("div", tag("b", "Figure"), views if len(titles) > 1 else "", title, class_="line")


def _animation(form: Form, figure: SceneFigure, write: Callable[[SceneFigure], bytes]) -> Markup:
    audit = figure.analysis.coherence
    if audit is None or audit.coherent or audit.path is None:
        return Markup("")
    view = replace(figure.view, boards=(path_board(figure.analysis),), hidden=figure.view.hidden - {"path"})
    label = entry("Repair path as GIF", "Step by step, for a slide")
    return save_button(form, ".gif", label, lambda: write(replace(figure, view=view)), detail="path")
