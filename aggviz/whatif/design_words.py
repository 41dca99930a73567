"""Designed teams, in words."""

from collections.abc import Sequence
from fractions import Fraction

from aggviz.analysis.certificates import certificate
from aggviz.analysis.naming import amount, quoted_walls
from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.drawing.markup import Markup, tag
from aggviz.elicitation.reach import Barrier, Overshoot
from aggviz.geometry.exact import Vector
from aggviz.notation.names import for_reading
from aggviz.notation.writing import write_wall
from aggviz.report.findings import Listing
from aggviz.text import listed, plural
from aggviz.whatif.design import Design, Way, design_team
from aggviz.whatif.sweep_words import value_text

WAY_TITLES: dict[Way, str] = {"single": "One agent", "intersection": "Intersection", "addition": "Addition"}
_RESULTS = {"intersection": "intersection", "addition": "sum"}


def design_headline(design: Design) -> str:
    if "single" in design.teams:
        return "One agent can produce this goal, so no team is needed."
    if not design.teams:
        others = "addition. Intersection is undecided" if design.undecided else "intersection or addition"
        return f"No single agent can produce this goal, and neither can {others}."
    ways = listed((f"the {_RESULTS[way]} of {len(team.agents)} agents" for way, team in design.teams.items()), "or")
    return f"No single agent can produce this goal, but {ways} can."


def design_heading(analysis: SceneAnalysis) -> Markup:
    """The answer, over the board where the goal is dragged. It has room for two lines, so the board stays put."""
    design = design_team(analysis.scene) if analysis.resolved.goal else None
    text = design_headline(design) if design else "What output do you want? Place a goal, and drag it."
    sentence = tag("p", text, class_="sentence", role="status", style="min-height:2.5em")
    return tag("section", sentence, class_="verdict yes" if design and design.teams else "verdict")


def obstacles(analysis: SceneAnalysis, design: Design) -> dict[Way, str]:
    """Why each way that fails does so."""
    reasons: dict[Way, str] = {}
    if "single" not in design.teams:
        reasons["single"] = certificate(analysis, design.goal)
    if design.overshoot:
        reasons["intersection"] = _overshoot(analysis, design, design.overshoot)
    if design.barrier:
        reasons["addition"] = _barrier(analysis, design, design.barrier)
    return reasons


def team_listing(team: SceneAnalysis) -> Listing:
    """Each agent's output, with the reward and the budget that elicit it."""
    scene, weights = team.scene, team.resolved.rule.weights
    rows = [
        [
            str(k + 1),
            terms(agent.output, scene.dimensions),
            terms(agent.reward or (), [f"“{name}”" for name in scene.feature_labels]),
            value_text(sum(agent.output, Fraction(0))),
        ]
        for k, agent in enumerate(team.agents)
    ]
    header = ["Agent", "Output", "Reward", "Budget"]
    if weights:
        header.append("Weight")
        for row, weight in zip(rows, weights, strict=True):
            row.append(value_text(weight))
    return Listing("", header, rows, _ties(team))


def terms(values: Vector, names: Sequence[str]) -> str:
    """Not rounded to a few digits: a reward that is slightly off elicits another output."""
    pairs = zip(values, names, strict=True)
    parts = [name if value == 1 else f"{value_text(value)} {name}" for value, name in pairs if value]
    return " + ".join(parts) or "nothing"


def _ties(team: SceneAnalysis) -> str:
    """A linear reward singles out only a corner, and the reader must not expect more of it."""
    tied = [
        str(k + 1)
        for k, agent in enumerate(team.agents)
        if agent.support and len(agent.model.best_face(agent.reward or ())) > 1
    ]
    if not tied:
        return ""
    whose = f"{plural('agent', len(tied))} {listed(tied)}"
    return f"For {whose}, other outputs earn the same reward, so the scene pins the one that the goal needs."


def _overshoot(analysis: SceneAnalysis, design: Design, overshoot: Overshoot) -> str:
    need = "Every agent would have to produce at least the goal"
    if overshoot.least is None:
        return f"{need}, and no prompt gets an output that does, at any budget."
    name, wanted = analysis.scene.dimensions[overshoot.dimension], design.goal.output[overshoot.dimension]
    return (
        f"{need}. Any prompt that gets so much also gets at least {amount(overshoot.least)} {name}, so the"
        f" intersection keeps more of it than the goal’s {amount(wanted)}."
    )


def _barrier(analysis: SceneAnalysis, design: Design, barrier: Barrier) -> str:
    if design.goal.violated:
        return (
            f"A sum of allowed outputs is allowed, and the goal breaks {quoted_walls(analysis, design.goal.violated)}."
        )
    wall = for_reading(write_wall(barrier.wall, analysis.scene.dimensions))
    return f"Every output that a prompt gets obeys “{wall}”, and so does every sum of them. The goal does not."
