"""The lessons that ship with the app."""

import json
from functools import cache
from importlib.resources import files

from aggviz.lessons.lesson import Lesson

# In teaching order, each with the step whose solution is its cover picture. Links hold these names.
COVERS = {
    "cones": 3,
    "prompts": 2,
    "support": 0,
    "feasibility": 3,
    "binding": 3,
    "power": 4,
    "coherence": 2,
    "shared-error": 1,
}
NAMES = tuple(COVERS)


@cache
def library() -> dict[str, Lesson]:
    """Only their shape is checked here, so that the page opens at once. The tests check their meaning."""
    folder = files("aggviz.lessons").joinpath("data")
    return {name: Lesson.model_validate(json.loads(folder.joinpath(f"{name}.json").read_bytes())) for name in NAMES}
