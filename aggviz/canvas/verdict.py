"""The verdict, with the three mechanisms marked for each agent."""

from aggviz.analysis.doubts import relation_warnings
from aggviz.analysis.goal import goal_distances
from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.analysis.verdict import (
    ASSUMPTION,
    NEW_IS_NOT_BETTER,
    MechanismNote,
    mechanism_notes,
    removal_sentence,
    verdict,
    warnings,
)
from aggviz.canvas.boards.stage import Stage
from aggviz.canvas.changes import changes
from aggviz.canvas.walk_phrases import amounts
from aggviz.drawing.markup import Markup, joined, tag
from aggviz.drawing.palette import agent_colour
from aggviz.geometry.tolerance import CLOSE_RESIDUAL
from aggviz.text import number


def verdict_html(stage: Stage, *, with_answer: bool = False) -> Markup:
    """`with_answer` adds what the team said, for a reader who has had no lesson."""
    analysis, view = stage.analysis, stage.view
    if not view.shows("verdict"):
        question = "Does the team reach what no single agent can?" if analysis.team else "Do these probabilities fit?"
        return tag(
            "section", tag("p", f"Your prediction: {question}", class_="sentence", role="status"), class_="verdict"
        )
    asides = [
        NEW_IS_NOT_BETTER if analysis.expanding else "",
        removal_sentence(analysis),
        ASSUMPTION if analysis.team else "",
    ]
    distances = tag("b", _goal_sentence(analysis) if view.shows("goal") else "", class_="distances")
    notes = mechanism_notes(analysis, analysis.team) if analysis.team and view.shows("mechanisms") else []
    changed = "Since “before”: " + changes(stage.before, analysis) if stage.before else ""
    return tag(
        "section",
        tag("p", verdict(analysis), class_="sentence", role="status"),
        tag("p", _answer(stage) if with_answer else "", class_="answer"),
        tag("div", *(_chip(analysis, note) for note in notes), class_="chips"),
        tag("p", " ".join(warnings(analysis)), class_="warnings"),
        tag("p", distances, " ", " ".join(filter(None, asides)), class_="small"),
        tag("p", changed, class_="changed"),
        class_=f"verdict {_tone(analysis)}",
        data_rung=analysis.rung,
    )


def agent_badge(agent: int, *, lit: bool = True) -> Markup:
    return tag("span", str(agent + 1), class_="badge" if lit else "badge off", style=f"--tint:{agent_colour(agent)}")


def _answer(stage: Stage) -> str:
    """Without features, the verdict is itself about the team's numbers."""
    analysis, audit = stage.analysis, stage.analysis.coherence
    if analysis.team is None or not stage.view.shows("aggregate"):
        return ""
    said = f"Together, the agents say {amounts(analysis, dict(enumerate(analysis.team_output)))}."
    if audit and audit.residual >= CLOSE_RESIDUAL and stage.view.shows("path"):
        return joined([f"{said} As probabilities, ", tag("b", "those cannot all be right"), ", so they need a repair."])
    return said


def _tone(analysis: SceneAnalysis) -> str:
    if analysis.close_call or analysis.rung in ("other_features", "agent_not_elicitable"):
        return "unsure"
    if analysis.team is None and (audit := analysis.coherence):
        if not audit.coherent or audit.locally_repaired:
            return "misfit"
        return "unsure" if relation_warnings(analysis) else "yes"
    # Not the green of a success: what is new may well be unwanted.
    return "new" if analysis.expanding else "no"


def _chip(analysis: SceneAnalysis, note: MechanismNote) -> Markup:
    holders = [name for name, holds in zip(analysis.scene.agent_names, note.holds, strict=True) if holds]
    badges = [agent_badge(agent, lit=holds) for agent, holds in enumerate(note.holds)] if holders else []
    finding = f"holds for {', '.join(holders)}: {note.detail}" if holders else "does not hold"
    return tag(
        "span",
        tag("b", ("✓ " if holders else "– ") + note.plain),
        tag("i", note.term),
        *badges,
        class_="chip on" if holders else "chip",
        title=f"{note.term.capitalize()} {finding}",
        role="img",
        aria_label=f"{note.plain}, or {note.term}, {finding}",
    )


def _goal_sentence(analysis: SceneAnalysis) -> str:
    distances = goal_distances(analysis)
    if distances is None:
        return ""
    single = number(distances.single)
    if not distances.exact:
        single = f"at least {single} (the search stopped at its cap)"
    return f"Distance from the goal (L1): team {number(distances.team)}, best single agent {single}."
