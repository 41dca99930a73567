"""Designed teams and counterexamples, in words."""

from collections.abc import Sequence
from fractions import Fraction

from aggviz.analysis import Analysis
from aggviz.elicitation.reach import Barrier, Overshoot
from aggviz.geometry.exact import Vector
from aggviz.notation.names import for_reading
from aggviz.notation.writing import write_constraint
from aggviz.scene.resolve import Prompt
from aggviz.views.certificates import certificate
from aggviz.views.drawing.markup import Markup, tag
from aggviz.views.findings import Listing
from aggviz.views.naming import RULES, amount, point, quoted_walls, wall_text
from aggviz.views.text import listed
from aggviz.views.whatif.sweep_words import value_text
from aggviz.whatif.design import Design, Way, design_team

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


def design_heading(analysis: Analysis) -> Markup:
    """The answer, over the board where the goal is dragged. It has room for two lines, so the board stays put."""
    design = design_team(analysis.scene) if analysis.resolved.goal else None
    text = design_headline(design) if design else "What output do you want? Place a goal, and drag it."
    sentence = tag("p", text, class_="sentence", role="status", style="min-height:2.5em")
    return tag("section", sentence, class_="verdict yes" if design and design.teams else "verdict")


def obstacles(analysis: Analysis, design: Design) -> dict[Way, str]:
    """Why each way that fails does so."""
    reasons: dict[Way, str] = {}
    if "single" not in design.teams:
        reasons["single"] = certificate(analysis, design.goal)
    if design.overshoot:
        reasons["intersection"] = _overshoot(analysis, design, design.overshoot)
    if design.barrier:
        reasons["addition"] = _barrier(analysis, design, design.barrier)
    return reasons


def team_listing(team: Analysis) -> Listing:
    """Each agent's output, with the reward and the budget that elicit it."""
    scene, weights = team.scene, team.resolved.rule.weights
    rows = [
        [
            str(k + 1),
            _terms(agent.output, scene.dimensions),
            _terms(agent.reward or (), [f"“{name}”" for name in scene.feature_labels]),
            value_text(sum(agent.output, Fraction(0))),
            *([value_text(weights[k])] if weights else []),
        ]
        for k, agent in enumerate(team.agents)
    ]
    return Listing("", ["Agent", "Output", "Reward", "Budget", *(["Weight"] if weights else [])], rows, _ties(team))


def scene_listing(analysis: Analysis) -> Listing:
    """A small scene in full."""
    scene, resolved = analysis.scene, analysis.resolved
    rule = resolved.rule
    agents = [
        f"{agent.reward} reward {point(agent.weights)} at budget {amount(agent.budget)} gives {point(output)}"
        if isinstance(agent, Prompt)
        else f"pinned at {point(output)}"
        for agent, output in zip(resolved.agents, analysis.outputs, strict=True)
    ]
    settings = f", with weights {point(rule.weights)}" if rule.weights else ""
    settings += f", with owners {point(owner + 1 for owner in rule.owners)}" if rule.owners else ""
    rows = [
        ("Dimensions", ", ".join(scene.dimensions)),
        ("Constraints", "; ".join(wall_text(analysis, row) for row in range(len(resolved.rows)))),
        ("Features", "; ".join(_terms(row, scene.dimensions) for row in resolved.features or ())),
        ("Relations", "; ".join(map(for_reading, scene.relations or ()))),
        *zip(scene.agent_names, agents, strict=True),
        ("Team", f"{rule.name} ({RULES[rule.name]}{settings}) gives {point(analysis.team_output)}"),
        ("Goal", point(resolved.goal) if resolved.goal else ""),
    ]
    return Listing("", ["Part", "In this scene"], [row for row in rows if row[1]])


def _terms(values: Vector, names: Sequence[str]) -> str:
    """Not rounded to a few digits: a reward that is slightly off elicits another output."""
    pairs = zip(values, names, strict=True)
    return " + ".join(name if v == 1 else f"{value_text(v)} {name}" for v, name in pairs if v) or "nothing"


def _ties(team: Analysis) -> str:
    """A linear reward singles out only a corner, and the reader must not expect more of it."""
    tied = [
        str(k + 1)
        for k, agent in enumerate(team.agents)
        if agent.support and len(agent.model.best_face(agent.reward or ())) > 1
    ]
    if not tied:
        return ""
    whose = f"agent {tied[0]}" if len(tied) == 1 else f"agents {listed(tied)}"
    return f"For {whose}, other outputs earn the same reward, so the scene pins the one that the goal needs."


def _overshoot(analysis: Analysis, design: Design, overshoot: Overshoot) -> str:
    need = "Every agent would have to produce at least the goal"
    if overshoot.least is None:
        return f"{need}, and no prompt gets an output that does, at any budget."
    name, wanted = analysis.scene.dimensions[overshoot.dimension], design.goal.output[overshoot.dimension]
    return (
        f"{need}. Any prompt that gets so much also gets at least {amount(overshoot.least)} {name}, so the"
        f" intersection keeps more of it than the goal’s {amount(wanted)}."
    )


def _barrier(analysis: Analysis, design: Design, barrier: Barrier) -> str:
    if design.goal.violated:
        return (
            f"A sum of allowed outputs is allowed, and the goal breaks {quoted_walls(analysis, design.goal.violated)}."
        )
    wall = for_reading(write_constraint(barrier.wall, analysis.scene.dimensions))
    return f"Every output that a prompt gets obeys “{wall}”, and so does every sum of them. The goal does not."
