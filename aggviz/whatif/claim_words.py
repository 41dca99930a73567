"""A counterexample, in words."""

from aggviz.analysis.naming import RULES, amount, point, wall_text
from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.notation.names import for_reading
from aggviz.report.findings import Listing
from aggviz.scene.resolve import Prompt
from aggviz.whatif.design_words import terms


def scene_listing(analysis: SceneAnalysis) -> Listing:
    """A small scene in full."""
    scene, resolved = analysis.scene, analysis.resolved
    rule = resolved.rule
    agents = [
        f"{agent.reward} reward {point(agent.weights)} at budget {amount(agent.budget)} gives {point(output)}"
        if isinstance(agent, Prompt)
        else f"pinned at {point(output)}"
        for agent, output in zip(resolved.agents, analysis.outputs, strict=True)
    ]
    meaning = RULES[rule.name]
    if rule.weights:
        meaning += f", with weights {point(rule.weights)}"
    if rule.owners:
        meaning += f", with owners {point(owner + 1 for owner in rule.owners)}"
    rows = [
        ("Dimensions", ", ".join(scene.dimensions)),
        ("Constraints", "; ".join(wall_text(analysis, wall) for wall in range(len(resolved.walls)))),
        ("Features", "; ".join(terms(row, scene.dimensions) for row in resolved.features or ())),
        ("Relations", "; ".join(map(for_reading, scene.relations or ()))),
        *zip(scene.agent_names, agents, strict=True),
        ("Team", f"{rule.name} ({meaning}) gives {point(analysis.team_output)}"),
        ("Goal", point(resolved.goal) if resolved.goal else ""),
    ]
    return Listing("", ["Part", "In this scene"], [(part, text) for part, text in rows if text])
