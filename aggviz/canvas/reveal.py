"""Revealing a scene's layers one at a time."""

from dataclasses import replace

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.canvas.view import LAYERS, View


def layers_in_use(analysis: SceneAnalysis) -> list[str]:
    """The layers that have something to show in this scene."""
    team, audit = analysis.team, analysis.coherence
    # A layer that is not listed here is always in use.
    needs = {
        "cone": team,
        "elicitable": team,
        "binding": team and any(assessment.binding for assessment in (*team.agents, team.aggregate)),
        "construction": analysis.resolved.rule.name != "point",
        "mechanisms": team,
        "polytope": audit,
        "path": audit,
        "reach": team and len(analysis.scene.dimensions) in (2, 3),
        "goal": analysis.resolved.goal,
    }
    return [layer for layer in LAYERS if needs.get(layer, True)]


def next_layer(analysis: SceneAnalysis, view: View) -> str | None:
    return next((layer for layer in layers_in_use(analysis) if not view.shows(layer)), None)


def reveal(analysis: SceneAnalysis, view: View, steps: int) -> View:
    """Show the next `steps` hidden layers or, if that is negative, hide the last ones shown."""
    layers = layers_in_use(analysis)
    if steps > 0:
        hidden = [layer for layer in layers if not view.shows(layer)]
        return replace(view, hidden=view.hidden.difference(hidden[:steps]))
    shown = [layer for layer in layers if view.shows(layer)]
    return replace(view, hidden=view.hidden.union(shown[steps:]))
