"""Boards with a row for each dimension: bars for outputs that cannot be drawn, and the line of a single feature."""

import textwrap
from dataclasses import dataclass
from functools import partial

from aggviz.analysis.naming import empty_note
from aggviz.canvas.boards.frames import Amounts, round_step
from aggviz.canvas.boards.overlays import draw_elicitable, draw_path_head
from aggviz.canvas.boards.points import Points
from aggviz.canvas.boards.stage import Board, Stage
from aggviz.drawing.controls import handle
from aggviz.drawing.glyphs import INK, knob
from aggviz.drawing.labels import text_width
from aggviz.drawing.markup import tag
from aggviz.drawing.palette import FEASIBLE, MUTED
from aggviz.drawing.plane import Spot
from aggviz.drawing.sheet import WIDTH, Sheet
from aggviz.text import number, without_shared_start

_MOST_ROWS = 8
# The room for a name beside its bar, in characters and in pixels.
_NAME_WIDTH, _NAME_ROOM = 16, 112
_LEFT, _RIGHT, _TOP, _BOTTOM = 140.0, 412.0, 20.0, 380.0


@dataclass(frozen=True)
class BarChart:
    """Where values lie on horizontal bars that share an axis from 0 to `extent`."""

    extent: float
    rows: int

    def spot(self, row: float, value: float) -> Spot:
        across = min(value / self.extent, 1.05) * (_RIGHT - _LEFT)
        return Spot(_LEFT + across, _TOP + (row + 0.73) * (_BOTTOM - _TOP) / self.rows)

    def value(self, spot: Spot) -> float:
        return self.extent * min(1, max(0, (spot.x - _LEFT) / (_RIGHT - _LEFT)))

    def shade(self, sheet: Sheet, row: int) -> None:
        """A band behind one row, which shows whose the badges above its bar are."""
        top, bottom = (_TOP + edge * (_BOTTOM - _TOP) / self.rows for edge in (row, row + 1))
        sheet.area([Spot(4, top), Spot(WIDTH - 4, top), Spot(WIDTH - 4, bottom), Spot(4, bottom)], MUTED, 0.08)

    def draw_axes(self, sheet: Sheet, names: list[str]) -> None:
        step = float(round_step(self.extent / 4))
        for value in (step * count for count in range(int(self.extent / step) + 1)):
            x = self.spot(0, value).x
            sheet.line([Spot(x, _TOP), Spot(x, _BOTTOM)], MUTED, 0.6, keep_clear=False, stroke_opacity=0.35)
            sheet.text(Spot(x, _BOTTOM + 10), number(value))
        for row, name in enumerate(without_shared_start(names, _NAME_WIDTH)):
            # Wide scripts get fewer characters to a line.
            letters = min(_NAME_WIDTH, int(len(name) * _NAME_ROOM / text_width(name, sheet.font_size)))
            lines = textwrap.wrap(name, letters, max_lines=3 if self.rows <= 5 else 2, placeholder="…")
            for place, line in enumerate(lines):
                offset = Spot(-18, (place - (len(lines) - 1) / 2) * 1.1 * sheet.font_size)
                sheet.text(self.spot(row, 0).moved(offset), line, INK, "end", room=_NAME_ROOM + 8)


def feature_line(stage: Stage) -> BarChart:
    """A row for each dimension, and room for the outputs below them."""
    return BarChart(stage.scales.features[0], stage.size + 2)


def bars_board(stage: Stage) -> Board:
    analysis, sheet, names = stage.analysis, stage.sheet("bars"), stage.analysis.scene.dimensions
    audit, team = analysis.coherence, analysis.team_output
    weight = abs(audit.repaired - audit.assembled).tolist() if audit else team
    heaviest_first = sorted(range(stage.size), key=lambda i: -weight[i])
    shown = sorted(heaviest_first[:_MOST_ROWS])
    chart = BarChart(stage.scales.extent, max(len(shown), 3))
    chart.draw_axes(sheet, [names[i] for i in shown])

    def locate(row: int, output: Amounts) -> Spot:
        return chart.spot(row, float(output[shown[row]]))

    for row in range(len(shown)):
        if row % 2 == 0:
            chart.shade(sheet, row)
        if stage.view.shows("aggregate"):
            with sheet.object("team"):
                bar = [chart.spot(row, 0), locate(row, team)]
                sheet.line(bar, FEASIBLE, 12, stroke_opacity=0.5, stroke_linecap="butt")
        Points(stage, sheet, partial(locate, row), draggable=False, labelled=row == 0, raised=True).draw()
        if audit and audit.path and stage.fixed_step is not None:
            draw_path_head(sheet, locate(row, audit.path.points[stage.fixed_step].tolist()))
    notes = [f"{stage.size} dimensions cannot be drawn as one shape, so each has a bar."] if stage.size > 1 else []
    if len(shown) < stage.size:
        notes.append(f"Shown: the {len(shown)} that {'the repair moves most' if audit else 'are largest'}.")
    return stage.board("outputs", "one bar each", sheet.svg("The outputs, as bars"), notes)


def feature_line_board(stage: Stage) -> Board:
    analysis, sheet, chart = stage.analysis, stage.sheet("line"), feature_line(stage)
    model, scene, track = analysis.model, analysis.scene, stage.size + 0.6
    assert model is not None
    assert scene.features is not None
    chart.draw_axes(sheet, list(scene.dimensions))
    with sheet.object("feature/0"):
        sheet.text(Spot((_LEFT + _RIGHT) / 2, _BOTTOM + 29), scene.feature_labels[0], INK, room=_RIGHT - _LEFT)
    for row, (name, value) in enumerate(zip(scene.dimensions, model.features[0], strict=True)):
        tip = chart.spot(row, float(value))
        sheet.arrow(chart.spot(row, 0), tip, INK, 1.6)
        if "features" in stage.view.handles:
            locked = stage.lock([scene.features[0][row]])
            grip = handle(f"features/{row}", tip, knob(), f"{name} counts {number(value)}", locked=locked)
            sheet.control(tag("g", grip, class_="control"))
    values = [float(features[0]) for features in model.corner_features]
    sheet.text(chart.spot(track, 0).moved(Spot(-18, 0)), "outputs", INK, "end")
    if values and stage.view.shows("cone"):
        sheet.line([chart.spot(track, min(values)), chart.spot(track, max(values))], FEASIBLE, 14, stroke_opacity=0.4)
    if values and stage.view.shows("elicitable"):
        draw_elicitable(sheet, [[chart.spot(track, max(values))]], 11)
    Points(
        stage,
        sheet,
        lambda x: chart.spot(track, stage.per_budget(x)[0]) if any(x) else None,
        draggable=False,
        with_repair=False,
        with_before=stage.same_features,
    ).draw()
    hint = "Drag a tip to change what that dimension counts for." if "features" in stage.view.handles else ""
    note = empty_note(analysis)
    notes = [note] if note else []
    return stage.board("features", "rescaled", sheet.svg("The one feature"), notes, hint)
