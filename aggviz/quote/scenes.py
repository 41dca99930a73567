"""Scenes that the Coherence page derives from the one being edited."""

from functools import lru_cache

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.geometry.arrays import Floats
from aggviz.scene import edits
from aggviz.scene.scene import Scene


@lru_cache(maxsize=8)
def probabilities_only(analysis: SceneAnalysis) -> SceneAnalysis:
    """The same outputs and relations, with nothing about prompts."""
    scene = analysis.scene
    if scene.features is None:
        return analysis
    return SceneAnalysis(edits.with_features(scene, None, analysis.outputs).set("constraints", None).set("goal", None))


def with_quote(analysis: SceneAnalysis, quote: Floats) -> Scene:
    """The scene in which the owners give these 0/1 answers. What agents say of others' questions stays."""
    draft = analysis.scene.to_dict()
    agents = draft["agents"]
    for question, owner in enumerate(analysis.scene.aggregation.owners or ()):
        if "output" not in agents[owner]:
            agents[owner] = {"name": agents[owner].get("name"), "output": edits.written(analysis.outputs[owner])}
        agents[owner]["output"][question] = int(quote[question])
    return Scene.from_dict(draft)
