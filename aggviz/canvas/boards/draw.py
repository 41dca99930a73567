"""Which boards a scene gets."""

from collections.abc import Callable

from aggviz.canvas.boards.bars import bars_board, feature_line_board
from aggviz.canvas.boards.features import features_board
from aggviz.canvas.boards.quadrant import quadrant_board
from aggviz.canvas.boards.sides import sides_board
from aggviz.canvas.boards.space import space_board
from aggviz.canvas.boards.stage import Board, Drawn, Stage
from aggviz.canvas.boards.triangle import triangle_board


def draw_boards(stage: Stage) -> list[Board]:
    """The boards that the view asks for or, if the scene has none of those, all that it has."""
    model = stage.analysis.model
    if stage.size == 3:
        drawers = {"outputs": triangle_board, "space": space_board} if model else {"space": space_board}
    else:
        drawers = {"outputs": quadrant_board if stage.size == 2 else bars_board}
    if model and stage.size > 3 and stage.analysis.resolved.walls:
        drawers["space"] = sides_board
    if model:
        drawers["features"] = features_board if len(model.features) > 1 else feature_line_board
    chosen = [name for name in drawers if name in stage.view.boards]
    return [_drawn(stage, name, drawers[name]) for name in chosen or drawers]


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
