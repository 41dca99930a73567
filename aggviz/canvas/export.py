"""A scene to take away: one offline HTML report, or the boards as SVG."""

from dataclasses import replace

from aggviz.analysis.naming import current_note
from aggviz.analysis.repair_words import repair_meaning
from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.analysis.verdict import NEW_IS_NOT_BETTER, verdict
from aggviz.canvas.boards.draw import draw_boards
from aggviz.canvas.boards.frames import Scales
from aggviz.canvas.boards.stage import Stage, path_board
from aggviz.canvas.changes import changes
from aggviz.canvas.page import canvas_html
from aggviz.canvas.path_player import step_captions
from aggviz.canvas.scripts import report_style, viewer_script
from aggviz.canvas.view import View
from aggviz.canvas.wrapping import wrapped
from aggviz.drawing.markup import Markup, script_json, tag
from aggviz.drawing.sheet import FONT, HEIGHT, PRINTED_INK, WIDTH
from aggviz.notation.writing import write_number
from aggviz.scene.files import REPORT_SCENE_TAG, write_scene
from aggviz.scene.scene import Scene
from aggviz.text import plural, shortened

_UNTITLED = "aggviz report"
_VERDICT_SIZE = 18
_BOLD_WIDENING = 1.06
_MARGIN = 12
# A title has no limit of its own, and a picture's size must have one.
_LONGEST_PARAGRAPH = 1000
_COLUMN = WIDTH - 14
_KEY = (("Numbered marks and the star", "each agent’s output, and the team’s once they are combined."),)
_ELICITATION_KEY = (
    ("Walls and hatching", "what the model cannot write. The rest, in blue, is feasible."),
    ("Green", "what some prompt gets from one agent, also called elicitable. No prompt gets anything else."),
    ("Binding and slack", "an output lies right on that wall, or stands clear of it."),
    ("Features", "what a prompt can ask for. A grey arrow shows how much one ingredient counts for each."),
)
_COHERENCE_KEY = ("Purple", "the probabilities that can all be right together.")
_NEAREST_KEY = (
    "The ring",
    "the repair, which is the nearest of those to the team’s. The residual is the distance to it.",
)
_LOG_KEY = ("The diamond", "the repair under the log score, which is slow to call anything impossible.")
_BEFORE_KEY = ("Ghosts", "where things stood in the scene that was pinned as “before”.")
_ELICITATION_ASSUMPTIONS = (
    "The agents are copies of one model. They share its walls (what it cannot do) and its features (what a prompt can"
    " name), and differ only in prompt and budget.",
    "An agent gives a best answer to its prompt. Where several tie, its output is their middle.",
    "The verdict is about this model of the system, not a measurement of it. It says whether the team’s output is"
    " new, not whether it is better.",
)
_COHERENCE_ASSUMPTION = (
    "For the repair, each amount is read as the probability of a yes-or-no question, and the stated relations between"
    " the questions are taken to be true."
)


def report_html(analysis: SceneAnalysis, view: View | None = None, before: SceneAnalysis | None = None) -> str:
    """The verdict, pictures, certificates and assumptions. It needs no network, and the app can reopen it.

    `before` is drawn as ghosts, with what has changed since. It is not part of the scene that reopens.
    """
    script = f"<script>{viewer_script()}\nwatchReport(document.querySelector('.live'));</script>"
    body = Markup(report_body(analysis, view, before) + script)
    return scene_document(analysis.scene, Markup(f"<style>{report_style()}</style>"), body)


def scene_document(scene: Scene, head: Markup, body: Markup) -> str:
    """A whole HTML file, from which the scene can be opened again."""
    carried = Markup(f"{REPORT_SCENE_TAG}{script_json(scene.compact_json)}</script>{head}")
    return document(scene.title, carried, body)


def document(title: str | None, head: Markup, body: Markup) -> str:
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8"><link rel="icon" href="data:,">'
        f'<meta name="viewport" content="width=device-width, initial-scale=1">{tag("title", title or _UNTITLED)}'
        f"{head}</head><body>{body}</body></html>\n"
    )


def report_body(analysis: SceneAnalysis, view: View | None = None, before: SceneAnalysis | None = None) -> Markup:
    scene = analysis.scene
    shown = replace(view or View(), details=True, presenting=False, step=None)
    stage = _still(analysis, replace(shown, hidden=shown.hidden - {"verdict"}), before)
    key = list(_KEY)
    assumptions: list[str] = []
    if analysis.team:
        key += _ELICITATION_KEY
        assumptions += _ELICITATION_ASSUMPTIONS
    if audit := analysis.coherence:
        key += [_COHERENCE_KEY, _NEAREST_KEY if audit.is_projection else ("The ring", f"{repair_meaning(audit)}.")]
        if analysis.log_repair is not None:
            key.append(_LOG_KEY)
        assumptions.append(_COHERENCE_ASSUMPTION)
    if stage.comparable_before:
        key.append(_BEFORE_KEY)
    return tag(
        "main",
        tag("h1", scene.title or _UNTITLED),
        tag("p", current_note(scene, if_edited=""), class_="title"),
        tag("p", _parameter_values(analysis, before), class_="parameters"),
        canvas_html(stage),
        tag("h2", "How to read this"),
        tag("ul", *(tag("li", tag("b", mark), ": ", meaning) for mark, meaning in key)),
        tag("h2", "Assumptions"),
        tag("ul", *(tag("li", assumption) for assumption in assumptions)),
        tag("h2", "The scene"),
        tag("p", "To go on from here, choose Examples in aggviz, then Open a file.", class_="small"),
        tag("pre", write_scene(scene)),
        class_="live",
    )


def boards_svg(
    analysis: SceneAnalysis, view: View | None = None, before: SceneAnalysis | None = None, *, bare: bool = False
) -> str:
    """The boards side by side, as vectors on white, under the title and the verdict unless `bare`.

    `before` is drawn as ghosts.
    """
    stage = replace(_still(analysis, view or View(), before), scriptless=True)
    drawn = draw_boards(stage)
    width = len(drawn) * (WIDTH + 10)
    parts: list[Markup] = []
    top = _MARGIN
    for text, size in [] if bare else _heading(stage):
        lines = _lines(text, size, _MARGIN, top, width - 2 * _MARGIN)
        parts += lines
        top += len(lines) * _line_height(size) + (4 if lines else 0)
    captions = [f"{board.title} ({board.subtitle})" for board in drawn]
    caption_top = top + 8 if parts else top
    top = caption_top + _line_height(14) * max(len(wrapped(caption, 14, _COLUMN)) for caption in captions) + 2
    bottom = top
    for index, (board, caption) in enumerate(zip(drawn, captions, strict=True)):
        left = index * (WIDTH + 10) + 5
        picture = Markup(board.svg.replace("<svg", f'<svg x="{left}" y="{top}" width="{WIDTH}" height="{HEIGHT}"', 1))
        notes = _lines(" ".join(board.notes), 12, left + 7, top + HEIGHT + 2, _COLUMN)
        parts += [*_lines(caption, 14, left + 7, caption_top, _COLUMN), picture, *notes]
        bottom = max(bottom, top + HEIGHT + 10 + len(notes) * _line_height(12))
    for text in _step_caption(stage):
        lines = _lines(text, 15, _MARGIN, bottom - 6, width - 2 * _MARGIN)
        parts += lines
        bottom += len(lines) * _line_height(15) + 2
    paper = tag("rect", width=width, height=bottom, fill="#fff")
    frame: dict[str, str | float] = {"width": width, "height": bottom, "viewBox": f"0 0 {width} {bottom}"}
    style = {"color": PRINTED_INK, "fill": PRINTED_INK, "font_family": FONT}
    return str(tag("svg", paper, *parts, xmlns="http://www.w3.org/2000/svg", **style, **frame))


def _step_caption(stage: Stage) -> list[str]:
    analysis, audit = stage.analysis, stage.analysis.coherence
    if audit is None or stage.fixed_step is None or path_board(analysis) not in stage.view.boards:
        return []
    return step_captions(analysis, audit)[stage.fixed_step]


def _heading(stage: Stage) -> list[tuple[str, int]]:
    """The paragraphs above the boards, each with its size."""
    analysis = stage.analysis
    words = [(analysis.scene.title or "", 14)]
    if stage.view.shows("verdict"):
        words.append((verdict(analysis), _VERDICT_SIZE))
        if analysis.expanding:
            words.append((NEW_IS_NOT_BETTER, 13))
        if stage.before:
            words.append((f"Since “before”: {changes(stage.before, analysis)}", 13))
    return [*words, (_parameter_values(analysis, stage.before), 13)]


def _parameter_values(analysis: SceneAnalysis, before: SceneAnalysis | None) -> str:
    """`Parameters: q = 0.75 (before: 0.4).` Empty if there are none."""
    earlier = before.resolved.parameters if before else {}
    stated = []
    for name, (value, _, _) in analysis.resolved.parameters.items():
        changed = name in earlier and earlier[name].value != value
        was = f" (before: {write_number(earlier[name].value)})" if changed else ""
        stated.append(f"{name} = {write_number(value)}{was}")
    return f"{plural('Parameter', len(stated))}: {', '.join(stated)}." if stated else ""


def _lines(text: str, size: int, left: int, top: int, width: int) -> list[Markup]:
    bold = size == _VERDICT_SIZE
    lines = wrapped(shortened(text, _LONGEST_PARAGRAPH), size * _BOLD_WIDENING if bold else size, width)
    return [
        tag(
            "text",
            line,
            x=left,
            y=top + size + n * _line_height(size),
            font_size=size,
            font_weight=600 if bold else None,
        )
        for n, line in enumerate(lines)
    ]


def _line_height(size: int) -> int:
    return round(1.35 * size)


def _still(analysis: SceneAnalysis, view: View, before: SceneAnalysis | None) -> Stage:
    scales = Scales.fit(analysis)
    if before and len(before.scene.dimensions) == len(analysis.scene.dimensions):
        # Larger outputs of the earlier scene would put its ghosts off the boards.
        earlier = Scales.fit(before)
        if earlier.extent > scales.extent:
            scales = replace(earlier, budget=scales.budget, features=scales.features)
    return Stage(analysis, replace(view, handles=frozenset()), scales, before)
