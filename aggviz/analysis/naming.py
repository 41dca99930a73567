"""The things in a scene, in the user's own names."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.coherence.path import PathStep
from aggviz.notation.pasted import wall_for_reading
from aggviz.notation.writing import write_wall
from aggviz.scene.gallery import gallery
from aggviz.scene.scene import Scene
from aggviz.text import listed, number

RULES = {
    "intersection": "the least of each dimension",
    "addition": "a weighted sum",
    "maximum": "the most of each dimension",
    "median": "a vote on each dimension",
    "owner": "each dimension from its owner",
    "point": "placed by hand, as by a judge",
}


def wall_text(analysis: SceneAnalysis, wall: int) -> str:
    """One wall as an inequality: as it was typed, where the text gives just this wall."""
    scene, resolved = analysis.scene, analysis.resolved
    source = resolved.wall_entries[wall]
    text = (scene.constraints or ())[source]
    if not isinstance(text, str) or resolved.wall_entries.count(source) > 1:
        text = write_wall(resolved.walls[wall], scene.dimensions)
    return wall_for_reading(text)


def quoted_walls(analysis: SceneAnalysis, walls: Iterable[int]) -> str:
    return listed(dict.fromkeys(f"“{wall_text(analysis, wall)}”" for wall in walls))


def agent_list(analysis: SceneAnalysis, agents: Sequence[int], joiner: str = "and") -> str:
    scene = analysis.scene
    if len(agents) > 1 and joiner == "and" and not any(scene.agents[k].name for k in agents):
        return "agents " + listed(str(k + 1) for k in agents)
    return listed((scene.agent_names[k] for k in agents), joiner)


def amount(value: Fraction | float) -> str:
    """A small fraction where a decimal would be cut short, else a short decimal."""
    if isinstance(value, Fraction) and value.denominator <= 12 and 1000 % value.denominator and abs(value) < 10:
        return str(value).replace("-", "−")
    return number(value)


def mix(values: Iterable[Fraction | float], names: Sequence[str]) -> str:
    """`0.5 cryptography + 0.5 blockchain`."""
    return " + ".join(f"{amount(v)} {name}" for v, name in zip(values, names, strict=True) if v) or "nothing"


def point(values: Iterable[Fraction | float]) -> str:
    return "(" + ", ".join(map(amount, values)) + ")"


def sentence_start(text: str) -> str:
    """Capitalise our own word for an agent, and leave a user's name as it is."""
    return text[0].upper() + text[1:] if text.startswith(("agent ", "agents ")) else text


def empty_note(analysis: SceneAnalysis) -> str:
    """For a board that scales outputs to equal budget: who is missing from it."""
    empty = [name for name, output in zip(analysis.scene.agent_names, analysis.outputs, strict=True) if not any(output)]
    if not any(analysis.team_output):
        empty.append("the team")
    return f"Not shown, since an empty output has no mix: {listed(empty)}." if empty else ""


def current_note(scene: Scene, if_edited: str = "Edited.") -> str:
    """An example's note speaks of the example as it ships. After an edit, it could contradict the verdict."""
    for shipped in gallery().values():
        if shipped.note == scene.note and shipped.set("parameters", scene.get("parameters")) != scene:
            return if_edited
    return scene.note or ""


def step_name(step: PathStep, relation_texts: Sequence[str], agent_names: Sequence[str]) -> str:
    """The set behind one step of a path, as a phrase."""
    if step.index is not None:
        return relation_texts[step.index] if step.kind == "relation" else f"{agent_names[step.index]}’s own relations"
    return {
        "cube": "the range from 0 to 1",
        "implied": "a bound that the relations imply together",
        "jump": "a jump to the exact repair (the cycle was too slow)",
    }[step.kind]
