"""How each of a scene's boards is drawn."""

from collections.abc import Callable

from aggviz.canvas.boards.bars import bars_board, feature_line_board
from aggviz.canvas.boards.features import features_board
from aggviz.canvas.boards.quadrant import quadrant_board
from aggviz.canvas.boards.sides import sides_board
from aggviz.canvas.boards.space import space_board
from aggviz.canvas.boards.stage import Board, Drawn, Stage, board_titles
from aggviz.canvas.boards.triangle import triangle_board


def draw_boards(stage: Stage) -> list[Board]:
    """The boards that the view asks for or, if the scene has none of those, all that it has."""
    names = board_titles(stage.analysis)
    chosen = [name for name in names if name in stage.view.boards]
    return [_drawn(stage, name, _drawer(stage, name)) for name in chosen or names]


def _drawer(stage: Stage, name: str) -> Callable[[Stage], Board]:
    if name == "features":
        return features_board if len(stage.analysis.scene.feature_labels) > 1 else feature_line_board
    if name == "space":
        return space_board if stage.size == 3 else sides_board
    return {2: quadrant_board, 3: triangle_board}.get(stage.size, bars_board)


def _drawn(stage: Stage, name: str, draw: Callable[[Stage], Board]) -> Board:
    """A feature or a reward reaches the other boards only through the best answers, which change in jumps."""
    if name == "features" or not (stage.held and stage.held.handle.startswith(("features/", "rewards/"))):
        return draw(stage)
    analysis = stage.analysis
    reach = analysis.model if stage.view.shows("reach") else None
    showing = (stage.view, stage.before, stage.elicitable, analysis.responses, reach, stage.changes_only)
    if name not in stage.drawn or stage.drawn[name].showing != showing:
        stage.drawn[name] = Drawn(showing, draw(stage))
    return stage.drawn[name].board
