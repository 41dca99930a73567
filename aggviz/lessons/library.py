"""The lessons that ship with the app."""

from functools import cache
from importlib.resources import files

from aggviz.lessons.files import read_lesson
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


@cache
def library() -> dict[str, Lesson]:
    """A published page gets these from its maker, so that homework never carries their answers."""
    folder = files("aggviz.lessons").joinpath("data")
    return {name: read_lesson(folder.joinpath(f"{name}.json").read_bytes()) for name in COVERS}
