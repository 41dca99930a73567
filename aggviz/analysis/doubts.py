"""Signs that a scene's relations or probabilities do not say what their writer meant."""

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.geometry.tolerance import NEGLIGIBLE
from aggviz.notation.chains import chain_warning
from aggviz.scene.scene import Scene
from aggviz.text import number, quoted, some_of


def relation_warnings(analysis: SceneAnalysis) -> list[str]:
    if analysis.system is None:
        return (
            ["Without relations there is no repair, so the fixed answers are not used."] if analysis.scene.fixed else []
        )
    return list(filter(None, [amount_above_one(analysis), *chain_warnings(analysis.scene)]))


def chain_warnings(scene: Scene) -> list[str]:
    """The first chain in full, and the numbers of any other relations that hold one."""
    found = {count: warning for count, text in enumerate(scene.relations or (), 1) if (warning := chain_warning(text))}
    if len(found) < 2:
        return list(found.values())
    first, *_ = found.values()
    return [first, f"Relations {some_of(list(map(str, found)), 8)} each chain arrows without brackets."]


def amount_above_one(analysis: SceneAnalysis) -> str:
    """A warning about the first such amount, or empty. With features, an agent's amounts need be no probabilities."""
    scene = analysis.scene
    outputs = [] if analysis.model else list(zip(scene.agent_names, analysis.outputs, strict=True))
    for who, output in [*outputs, ("the team", analysis.team_output)]:
        for question, value in zip(scene.dimensions, output, strict=True):
            # Comparing a fraction with a whole number is much the quicker test.
            if value > 1 and value > 1 + NEGLIGIBLE:
                return (
                    f"Amounts are read as probabilities, but {who} gives {quoted(question)} {number(value, 10)}, which"
                    " is above 1. If percentages were meant, write 35% as 0.35."
                )
    return ""
