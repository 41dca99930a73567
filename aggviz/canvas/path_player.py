"""The controls that step through the repair's path."""

import json

from aggviz.analysis.naming import step_name
from aggviz.analysis.repair_words import why_no_path
from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.analysis.verdict import repair_sentence
from aggviz.canvas.boards.stage import Stage
from aggviz.coherence.audit import Audit
from aggviz.drawing.markup import Markup, tag
from aggviz.geometry.tolerance import NEGLIGIBLE_PLACES
from aggviz.notation.names import for_reading
from aggviz.text import number, plural, short_tuple

_MOST_COORDINATES = 4
_AFTER = " after the local repair"


def player(stage: Stage) -> Markup:
    analysis, audit = stage.analysis, stage.analysis.coherence
    if audit is None or not stage.view.shows("path"):
        return tag("div")
    outcome = repair_sentence(analysis) if stage.view.shows("verdict") else ""
    bridge = "Amounts are read as probabilities here. " if analysis.team and not audit.coherent else ""
    remark = tag("p", bridge, tag("b", outcome), class_="outcome")
    if audit.path is None:
        return tag("div", tag("p", why_no_path(audit), class_="outcome"), remark, class_="player")
    if not audit.path.steps:
        return tag("div", remark, class_="player")
    count = len(audit.path.steps)
    after = _AFTER if audit.locally_repaired else ""
    summary = f"{count} {plural('step', count)}, residual {number(audit.residual)}{after}"
    if not audit.path.converged:
        summary += ", ending in a jump since the cycle is slow"
    keys = (("back", "‹", "Previous step"), ("play", "▶", "Play the path"), ("forward", "›", "Next step"))
    controls = tag(
        "div",
        tag("b", "Repair path", title="Boyle–Dykstra projection onto the probabilities that fit together"),
        *(
            tag("button", symbol, type="button", data_play=name, aria_label=text, title=text)
            for name, symbol, text in keys
        ),
        tag("input", type="range", min=0, max=count, data_play="seek", aria_label="Step of the path"),
        tag("output", summary),
        class_="transport",
    )
    shown_step = None if stage.view.step is None else min(stage.view.step, count)
    return tag(
        "div",
        controls,
        remark,
        class_="player",
        data_captions=json.dumps([" ".join(lines) for lines in step_captions(analysis, audit)]),
        data_step=shown_step,
        data_summary=summary,
    )


def step_captions(analysis: SceneAnalysis, audit: Audit) -> list[list[str]]:
    """One for the start, and one for each step: what happens and, if it is short enough, where that leads."""
    if audit.path is None:
        return []
    relations = [for_reading(text) for text in analysis.scene.relations or ()]
    count = len(audit.path.steps)
    after = _AFTER if audit.locally_repaired else ""
    captions = [f"Start: the quote{after}"]
    for index, step in enumerate(audit.path.steps, 1):
        name = step_name(step, relations, analysis.scene.agent_names)
        move = name if step.kind == "jump" else f"onto {name}"
        captions.append(f"Step {index} of {count}: {move}")
    if len(analysis.scene.dimensions) > _MOST_COORDINATES:
        return [[text] for text in captions]
    points = audit.path.points.round(NEGLIGIBLE_PLACES).tolist()
    return [[text, short_tuple(at)] for text, at in zip(captions, points, strict=True)]
