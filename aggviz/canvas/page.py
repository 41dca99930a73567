"""The picture as HTML: verdict, boards, sliders, player and details."""

from aggviz.canvas.boards.draw import draw_boards
from aggviz.canvas.boards.stage import Board, Stage
from aggviz.canvas.details import details
from aggviz.canvas.path_player import player
from aggviz.canvas.sliders import sliders
from aggviz.canvas.verdict import verdict_html
from aggviz.drawing.markup import Markup, tag


def canvas_html(stage: Stage, *, heading: str = "", below: str = "", notice: str = "", tabs: bool = False) -> Markup:
    """`heading` stands in place of the verdict. `notice` says why the last gesture did nothing.

    With `tabs`, a phone shows one board at a time.
    """
    view = stage.view
    boards = draw_boards(stage)
    figures = [_figure(stage, board) for board in boards]
    explained = view.details and view.shows("verdict") and not view.presenting
    beside = explained and len(boards) == 1 and not (stage.analysis.team or tabs)
    return tag(
        "div",
        heading or verdict_html(stage),
        _tabs(boards if tabs and len(boards) > 1 else []),
        tag("div", *figures, tag("p", notice, role="alert", class_="notice"), class_="boards", data_count=len(boards)),
        sliders(stage.analysis) if "parameters" in view.handles else tag("div"),
        player(stage),
        tag("div", below, class_="below"),
        details(stage.analysis, editable="features" in view.handles) if explained else tag("div"),
        class_="canvas presenting" if view.presenting else "canvas",
        data_beside="" if beside else None,
    )


def _tabs(boards: list[Board]) -> Markup:
    return tag(
        "div", *(tag("button", board.title, type="button", data_tab=board.name) for board in boards), class_="tabs"
    )


def _figure(stage: Stage, board: Board) -> Markup:
    tools = []
    if board.name == "features" and len(stage.analysis.scene.feature_labels) > 2 and stage.view.handles:
        tools = _axis_choosers(stage)
    elif board.turns:
        tools = [
            tag("button", symbol, type="button", data_zoom=key, aria_label=text, title=text)
            for key, symbol, text in (("-", "−", "Zoom out"), ("+", "+", "Zoom in"))
        ]
    save = tag("button", "PNG", type="button", data_png=board.name, title="Save this view as an image")
    caption = tag("figcaption", tag("b", board.title), tag("span", board.subtitle), *tools, save)
    foot = tag("p", " ".join(board.notes) or tag("span", board.hint, class_="hint"), class_="small")
    return tag("figure", caption, board.svg, foot, data_figure=board.name)


def _axis_choosers(stage: Stage) -> list[Markup]:
    names = stage.analysis.scene.feature_labels
    choosers = []
    for axis, shown in enumerate(stage.axes):
        options = [tag("option", name, value=j, selected="" if j == shown else None) for j, name in enumerate(names)]
        direction = "horizontal" if axis == 0 else "vertical"
        choosers.append(tag("select", *options, data_axis=axis, aria_label=f"Feature on the {direction} axis"))
    return choosers
