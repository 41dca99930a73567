"""Every file that a scene is exported as, and the options that each takes."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.canvas.boards.stage import board_titles, path_board
from aggviz.canvas.export import report_html
from aggviz.canvas.figure import Renderers, SceneFigure
from aggviz.canvas.latex.fragment import scene_latex
from aggviz.canvas.view import BOARDS, LAYERS, View
from aggviz.errors import InputError
from aggviz.figures.animation import path_gif
from aggviz.figures.path import shown_path
from aggviz.figures.stills import figure_pdf, figure_png
from aggviz.scene.entries import plain_integer
from aggviz.text import listed, quoted

# A list of names, or the same as a link writes it, with commas.
NameList = str | Sequence[str]


class ExportFormat(NamedTuple):
    write: Callable[[SceneFigure], str | bytes]
    options: tuple[str, ...] = ("panels", "layers", "step", "bare")


RENDERERS: Renderers = {".pdf": figure_pdf, ".png": figure_png, ".gif": path_gif}
EXPORTS = {
    ".html": ExportFormat(lambda figure: report_html(figure.analysis, figure.view), ("panels", "layers")),
    ".svg": ExportFormat(SceneFigure.svg),
    ".pdf": ExportFormat(figure_pdf),
    ".png": ExportFormat(figure_png),
    ".gif": ExportFormat(path_gif, ("panels", "layers", "bare")),
    ".tex": ExportFormat(lambda figure: scene_latex(figure.analysis, bare=figure.bare), ("bare",)),
}


def exported(
    analysis: SceneAnalysis, ending: str, panels: NameList | None, layers: NameList | None, step: int | None, bare: bool
) -> bytes:
    """The file's content. Unlike a link, this refuses any choice that it cannot honour."""
    if not isinstance(bare, bool):
        raise InputError("Give True or False.", "bare")
    for option, value in {"panels": panels, "layers": layers, "step": step, "bare": bare or None}.items():
        if value is not None and option not in EXPORTS[ending].options:
            takers = [other for other, kind in EXPORTS.items() if option in kind.options]
            raise InputError(f"This applies to {listed(takers)}, and not to {ending}. Leave it out.", option)
    view = View(step=_step(step))
    if panels is not None:
        view = replace(view, boards=_boards(analysis, panels))
    elif ending == ".gif":
        view = replace(view, boards=(path_board(analysis),))
    if layers is not None:
        view = replace(view, hidden=frozenset(LAYERS).difference(_names(layers, [*LAYERS, "none"], "layers")))
    figure = SceneFigure(analysis, view, bare=bare)
    if step is not None:
        shown_path(figure)
    content = EXPORTS[ending].write(figure)
    return content.encode() if isinstance(content, str) else content


def _step(step: object) -> int | None:
    match plain_integer(step):
        case None:
            return None
        case int(count) if count >= 0 and not isinstance(count, bool):
            return count
    raise InputError("Give a whole number, from 0.", "step")


def _boards(analysis: SceneAnalysis, panels: NameList) -> tuple[str, ...]:
    names, present = _names(panels, BOARDS, "panels"), board_titles(analysis)
    for name in names:
        if name not in present:
            raise InputError(f"This scene has no panel “{name}”. It has {listed(present)}.", "panels")
    return tuple(names)


def _names(given: NameList, known: Collection[str], option: str) -> list[str]:
    names = [name.strip() for name in given.split(",")] if isinstance(given, str) else given
    choices = f"Choose from {listed(known)}."
    if not isinstance(names, Collection) or not any(names):
        raise InputError(f"Give one name or more. {choices}", option)
    for name in names:
        if not isinstance(name, str) or name not in known:
            raise InputError(f"There is none called {quoted(str(name))}. {choices}", option)
    return list(names)
