"""Whether a figure has a path to step through."""

from aggviz.analysis.repair_words import why_no_path
from aggviz.canvas.boards.stage import path_board
from aggviz.canvas.figure import SceneFigure
from aggviz.coherence.path import RepairPath
from aggviz.errors import InputError


def shown_path(figure: SceneFigure) -> RepairPath:
    """The repair's path. If the figure would not show one, InputError says why."""
    audit, board = figure.analysis.coherence, path_board(figure.analysis)
    if audit is None:
        raise InputError("This scene has no relations, so it has no repair path. Add some, or save a plain figure.")
    if audit.path is None:
        raise InputError(f"{why_no_path(audit)} Save a plain figure.")
    if audit.coherent:
        when = " after each agent’s local repair" if audit.locally_repaired else " already"
        raise InputError(f"These probabilities fit together{when}, so there is no repair path. Save a plain figure.")
    if not figure.view.shows("path"):
        raise InputError("The repair path is the layer “path”. Add that to the list.", "layers")
    if board not in figure.view.boards:
        raise InputError(f"The repair path is drawn on the panel “{board}”. Add that to the list.", "panels")
    return audit.path
