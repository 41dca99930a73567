"""What prompts see: an arrow for each dimension, the image of the budget slice, and its frontier."""

from aggviz.analysis.naming import empty_note
from aggviz.canvas.boards.frames import Amounts
from aggviz.canvas.boards.overlays import draw_axes, draw_elicitable
from aggviz.canvas.boards.points import Points
from aggviz.canvas.boards.rewards import draw_rewards
from aggviz.canvas.boards.stage import Board, Stage
from aggviz.drawing.controls import handle
from aggviz.drawing.glyphs import INK, dot
from aggviz.drawing.labels import fitted
from aggviz.drawing.markup import tag
from aggviz.drawing.palette import FEASIBLE, MUTED
from aggviz.drawing.plane import Spot, hull, hull_order, sides_of
from aggviz.drawing.sheet import Sheet
from aggviz.elicitation.assessment import Assessment
from aggviz.geometry.exact import combine
from aggviz.text import short_tuple

# In pixels. Tips closer than this count as coinciding.
_TIPS_TOGETHER = 4
_WIDEST_TITLE = 370


def features_board(stage: Stage) -> Board:
    analysis, frame, sheet = stage.analysis, stage.feature_frame, stage.sheet("features")
    model, labels = analysis.model, analysis.scene.feature_labels
    assert model is not None

    def spot(output: Amounts) -> Spot:
        return frame.spot(stage.per_budget(output))

    def locate(output: Amounts) -> Spot | None:
        return spot(output) if any(output) else None

    across, up = draw_axes(sheet, frame)
    first, second = (fitted(labels[axis], _WIDEST_TITLE, sheet.font_size) for axis in stage.axes)
    with sheet.object(f"feature/{stage.axes[0]}"):
        sheet.text(across.moved(Spot(45, 43)), f"{first} →", INK, "end")
    with sheet.object(f"feature/{stage.axes[1]}"):
        sheet.text(up.moved(Spot(-48, -27)), f"↑ {second}", INK, "start")
    corners = [frame.spot([features[j] for j in stage.axes]) for features in model.corner_features]
    rim = hull_order(corners)
    image = [corners[index] for index in rim]
    if stage.view.shows("cone"):
        sheet.region(image, FEASIBLE, 4, 0.2)
    if stage.size <= 3:
        draw_elicitable(sheet, [hull(list(map(spot, face))) for face in stage.elicitable], 9, aside=True)
    elif len(labels) == 2 and stage.view.shows("elicitable"):
        draw_elicitable(sheet, _frontier(stage, rim, image), 9)
    _draw_dimensions(stage, sheet)
    draw_rewards(stage, sheet, image)
    cheaper = analysis.aggregate.cheaper if analysis.aggregate else None
    if cheaper and any(cheaper) and stage.view.shows("mechanisms") and stage.view.shows("aggregate"):
        start, end = spot(analysis.team_output), spot(cheaper)
        sheet.arrow(start, end, INK, 2)
        sheet.mark(end, dot(INK, 3))
        sheet.label([end, start.towards(end, 0.5)], "beats the team", INK, Spot(-1, -1), clearance=11, aside=True)
    Points(
        stage,
        sheet,
        locate,
        draggable=False,
        with_names=False,
        with_repair=False,
        with_before=stage.same_features,
        clearance=22,
    ).draw()
    note = empty_note(analysis)
    notes = [note] if note else []
    if len(labels) > 2:
        notes.append(f"Only 2 of {len(labels)} features show, so this is a shadow. The verdict uses them all.")
    hint = "Drag a ring or a reward arrow." if {"features", "rewards"} <= stage.view.handles else ""
    return stage.board("features", "rescaled", sheet.svg("The features"), notes, hint)


def _draw_dimensions(stage: Stage, sheet: Sheet) -> None:
    scene, frame = stage.analysis.scene, stage.feature_frame
    columns = [[(stage.analysis.resolved.features or ())[j][i] for j in stage.axes] for i in range(stage.size)]
    tips = [frame.spot(values) for values in columns]
    before = stage.comparable_before
    earlier = before.resolved.features if before else None
    if earlier and len(earlier) > max(stage.axes):
        for column in zip(*earlier, strict=True):
            sheet.line([frame.origin, frame.spot([column[j] for j in stage.axes])], MUTED, 1.5, stroke_dasharray="4 5")
    for index, (name, values, tip) in enumerate(zip(scene.dimensions, columns, tips, strict=True)):
        # The ring is wider than a badge, which often sits on a tip. Tips that coincide get nested rings.
        radius = 18 + 6 * sum(tip.distance(other) < _TIPS_TOGETHER for other in tips[index + 1 :])
        sheet.arrow(frame.origin, tip, MUTED, 2.2)
        sheet.keep_clear(tip, radius - 2)
        sheet.label([tip], name, INK, frame.origin.to(tip).moved(Spot(1, -1), 120), clearance=radius + 3)
        if "features" in stage.view.handles:
            ring = tag("circle", r=radius, fill="transparent", stroke=INK, stroke_width=1.3, stroke_opacity=0.7)
            locked = stage.lock([(scene.features or ())[j][index] for j in stage.axes])
            grip = handle(f"features/{index}", tip, ring, f"{name} counts {short_tuple(values)}", locked=locked)
            sheet.control(tag("g", grip, class_="control"))


def _frontier(stage: Stage, rim: list[int], image: list[Spot]) -> list[list[Spot]]:
    """With many dimensions there are too many faces to list, but only those on the image's rim matter."""
    model = stage.analysis.model
    assert model is not None
    rays = [model.cone.corners[index].ray for index in rim]
    sides = sides_of(range(len(rim)))

    def elicitable(pairs: list[tuple[int, int]]) -> list[list[Spot]]:
        mixes = [(Assessment(model, combine([1, 1], [rays[i], rays[j]])), i, j) for i, j in pairs]
        return [hull([image[i], image[j]]) for mix, i, j in mixes if mix.elicitable]

    return elicitable(sides) or elicitable([(i, i) for i, _ in sides])
