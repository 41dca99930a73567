"""The public names that draw on several parts. `aggviz/__init__.py` lists every public name."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Any

from aggviz.analysis.as_json import check_json
from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.analysis.verdict import verdict, warnings
from aggviz.canvas.export import boards_svg
from aggviz.errors import InputError
from aggviz.scene.files import SceneSource, load_scene
from aggviz.whatif.claims import Claim, ScenePart, Test
from aggviz.whatif.counterexamples import USUAL_SCENES, ClaimSearch, Trial

Size = int | tuple[int, int] | None


class Analysis(SceneAnalysis):
    """A scene's findings, with their words and pictures. `analyse` makes one."""

    @property
    def verdict(self) -> str:
        """The sentence that the app shows."""
        return verdict(self)

    @property
    def warnings(self) -> list[str]:
        """What a reader must know beside the verdict, as sentences."""
        return warnings(self)

    def to_dict(self) -> dict[str, Any]:
        """What `aggviz check --json` prints."""
        return check_json(self)

    def _repr_svg_(self) -> str:
        """In a notebook: the verdict and the boards."""
        return boards_svg(self)

    def __repr__(self) -> str:
        return f"<Analysis: {self.verdict}>"


# A condition's name, or any function of an analysis.
NameOrFunction = str | Callable[[Analysis], object]


def analyse(scene: SceneSource) -> Analysis:
    """Analyse a Scene, a dict in the scene format, or the scene file at a path. Bad input raises InputError."""
    return Analysis(load_scene(scene))


def find_counterexample(
    claim: NameOrFunction,
    given: NameOrFunction | Sequence[NameOrFunction] = (),
    *,
    dimensions: Size = None,
    constraints: Size = None,
    features: Size = None,
    agents: Size = None,
    relations: Size = None,
    near: SceneSource | None = None,
    scenes: int = USUAL_SCENES,
    seed: int = 0,
) -> Trial:
    """Look for a scene where all of `given` hold and `claim` does not. Bad input raises InputError."""
    asked: dict[ScenePart, Size] = {
        "dimensions": dimensions,
        "constraints": constraints,
        "features": features,
        "agents": agents,
        "relations": relations,
    }
    sizes = {part: _ends(part, size) for part, size in asked.items() if size is not None}
    conditions = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    stated = Claim(tuple(map(_as_test, conditions)), _as_test(claim), sizes)
    search = ClaimSearch(stated, None if near is None else load_scene(near), scenes, seed)
    for _ in search.work:
        pass
    return search.result()


def _as_test(condition: NameOrFunction) -> Test:
    """The search works with bare findings, but a user's function is promised a whole Analysis."""
    if not callable(condition):
        return condition
    return wraps(condition)(lambda found: condition(Analysis(found.scene)))


def _ends(part: ScenePart, size: int | tuple[int, int]) -> tuple[int, int]:
    match size:
        case int():
            return size, size
        case [int(low), int(high)] if low <= high:
            return low, high
    raise InputError("A size is a whole number, or the fewest and the most, as in (2, 4).", part)
