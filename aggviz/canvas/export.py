"""A scene to take away: one offline HTML report, or the boards as SVG."""

import textwrap
from dataclasses import replace

from aggviz.analysis.naming import current_note
from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.analysis.verdict import NEW_IS_NOT_BETTER, verdict
from aggviz.canvas.boards.draw import draw_boards
from aggviz.canvas.boards.frames import Scales
from aggviz.canvas.boards.stage import Stage
from aggviz.canvas.page import canvas_html
from aggviz.canvas.scripts import report_style, viewer_script
from aggviz.canvas.view import View
from aggviz.drawing.markup import Markup, tag
from aggviz.drawing.sheet import FONT, HEIGHT, WIDTH
from aggviz.scene.files import REPORT_SCENE_TAG, write_scene

_INK = "#1c2430"
_VERDICT_SIZE = 18
_START = """
const root = document.querySelector(".live");
const player = watchPlayer(root, () => {});
watchCamera(root, { onTurn: player.show, onRest: () => {} });
watchSnapshots(root);
player.redrawn();
"""
_KEY = (("Numbered marks and the star", "each agent’s output, and the team’s once they are combined."),)
_ELICITATION_KEY = (
    ("Walls and hatching", "what the model cannot write. The rest, in blue, is feasible."),
    ("Green", "what some prompt gets from one agent, also called elicitable. No prompt gets anything else."),
    ("Binding and slack", "an output lies right on that wall, or stands clear of it."),
    ("Features", "what a prompt can ask for. A grey arrow shows how much one ingredient counts for each."),
)
_COHERENCE_KEY = (
    ("Purple", "the probabilities that can all be right together."),
    ("The ring", "the repair, which is the nearest of those to the team’s. The residual is the distance to it."),
)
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


def report_html(analysis: SceneAnalysis, view: View | None = None) -> str:
    """The verdict, pictures, certificates and assumptions. It needs no network, and the app can reopen it."""
    scene = analysis.scene
    shown = replace(view or View(), details=True, presenting=False, step=None)
    key = list(_KEY)
    assumptions: list[str] = []
    if analysis.team:
        key += _ELICITATION_KEY
        assumptions += _ELICITATION_ASSUMPTIONS
    if analysis.coherence:
        key += _COHERENCE_KEY
        assumptions.append(_COHERENCE_ASSUMPTION)
    title = scene.title or "aggviz report"
    body = tag(
        "main",
        tag("h1", title),
        tag("p", current_note(scene, if_edited=""), class_="title"),
        canvas_html(_still(analysis, replace(shown, hidden=shown.hidden - {"verdict"}))),
        tag("h2", "How to read this"),
        tag("ul", *(tag("li", tag("b", mark), ": ", meaning) for mark, meaning in key)),
        tag("h2", "Assumptions"),
        tag("ul", *(tag("li", assumption) for assumption in assumptions)),
        tag("h2", "The scene"),
        tag("p", "To go on from here, choose Open in aggviz, and pick this file.", class_="small"),
        tag("pre", write_scene(scene)),
        class_="live",
    )
    # Inside a script element, "<" could end it. JSON has an escape for that.
    embedded = scene.compact_json.replace("<", "\\u003c")
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8"><link rel="icon" href="data:,">'
        f'<meta name="viewport" content="width=device-width, initial-scale=1">{tag("title", title)}'
        f"{REPORT_SCENE_TAG}{embedded}</script><style>{report_style()}</style>"
        f"</head><body>{body}<script>{viewer_script()}{_START}</script></body></html>\n"
    )


def boards_svg(analysis: SceneAnalysis, view: View | None = None) -> str:
    """The boards side by side under the verdict, as vectors on white."""
    stage = _still(analysis, view or View())
    drawn = draw_boards(stage)
    width = max(len(drawn), 2) * (WIDTH + 10)
    words = [(analysis.scene.title or "", 14)]
    if stage.view.shows("verdict"):
        words.append((verdict(analysis), _VERDICT_SIZE))
        if analysis.expanding:
            words.append((NEW_IS_NOT_BETTER, 13))
    lines = [(line, size) for text, size in words for line in textwrap.wrap(text, int(1.8 * width / size))]
    parts = [
        tag("text", line, x=12, y=26 + 24 * n, font_size=size, font_weight=600 if size == _VERDICT_SIZE else None)
        for n, (line, size) in enumerate(lines)
    ]
    top = bottom = 44 + 24 * len(lines)
    for index, board in enumerate(drawn):
        left = (width - len(drawn) * (WIDTH + 10)) // 2 + index * (WIDTH + 10) + 5
        notes = textwrap.wrap(" ".join(board.notes), 68)
        parts.append(tag("text", f"{board.title} ({board.subtitle})", x=left + 7, y=top - 6, font_size=14))
        parts.append(
            Markup(board.svg.replace("<svg", f'<svg x="{left}" y="{top}" width="{WIDTH}" height="{HEIGHT}"', 1))
        )
        parts += [tag("text", n, x=left + 7, y=top + HEIGHT + 14 + 16 * i, font_size=12) for i, n in enumerate(notes)]
        bottom = max(bottom, top + HEIGHT + 8 + 16 * len(notes))
    paper = tag("rect", width=width, height=bottom, fill="#fff")
    frame: dict[str, str | float] = {"width": width, "height": bottom, "viewBox": f"0 0 {width} {bottom}"}
    return str(
        tag("svg", paper, *parts, xmlns="http://www.w3.org/2000/svg", color=_INK, fill=_INK, font_family=FONT, **frame)
    )


def _still(analysis: SceneAnalysis, view: View) -> Stage:
    return Stage(analysis, replace(view, handles=frozenset()), Scales.fit(analysis))
