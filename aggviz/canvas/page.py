"""The whole canvas as HTML: verdict, boards, strips and details."""

from aggviz.canvas.boards.draw import draw_boards
from aggviz.canvas.boards.stage import Board, Stage
from aggviz.canvas.details import details
from aggviz.canvas.path_player import player
from aggviz.canvas.sliders import sliders
from aggviz.canvas.verdict import verdict_html
from aggviz.drawing.markup import Markup, tag


def canvas_html(stage: Stage, *, above: str = "", below: str = "", notice: str = "", heading: str = "") -> Markup:
    """`notice` says why the last gesture did nothing. `above`, `below` and `heading` are the host's own markup."""
    view = stage.view
    drawn = [_figure(stage, board) for board in draw_boards(stage)]
    explained = view.details and view.shows("verdict") and not view.presenting
    details_beside = explained and len(drawn) == 1 and not stage.analysis.team
    return tag(
        "div",
        tag("div", above),
        heading or verdict_html(stage),
        tag("div", *drawn, tag("p", notice, role="alert", class_="notice"), class_="boards", data_count=len(drawn)),
        sliders(stage.analysis) if "parameters" in view.handles else tag("div"),
        player(stage),
        details(stage.analysis, editable="features" in view.handles) if explained else tag("div"),
        tag("div", below),
        class_="canvas presenting" if view.presenting else "canvas",
        data_beside="" if details_beside else None,
    )


def title_line(title: str | None, note: str | None) -> Markup:
    return tag("p", tag("b", title or ""), " ", note or "", class_="title") if title or note else Markup("")


def _figure(stage: Stage, board: Board) -> Markup:
    tools = []
    if board.name == "features" and len(stage.analysis.scene.feature_labels) > 2 and stage.view.handles:
        tools = _axis_choosers(stage)
    elif board.name == "space":
        tools = [
            tag("button", symbol, type="button", data_zoom=key, aria_label=text, title=text)
            for key, symbol, text in (("-", "−", "Zoom out"), ("+", "+", "Zoom in"))
        ]
    save = tag("button", "PNG", type="button", data_png=board.name, title="Save this view as an image")
    caption = tag("figcaption", tag("b", board.title), tag("span", board.subtitle), *tools, save)
    foot = tag("p", " ".join(board.notes) or tag("span", board.hint, class_="hint"), class_="small")
    return tag("figure", caption, board.svg, foot)


def _axis_choosers(stage: Stage) -> list[Markup]:
    names = stage.analysis.scene.feature_labels
    choosers = []
    for axis, shown in enumerate(stage.axes):
        options = [tag("option", name, value=j, selected="" if j == shown else None) for j, name in enumerate(names)]
        direction = "horizontal" if axis == 0 else "vertical"
        choosers.append(tag("select", *options, data_axis=axis, aria_label=f"Feature on the {direction} axis"))
    return choosers
