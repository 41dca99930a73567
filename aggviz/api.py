"""The public names that draw on several parts. `aggviz/__init__.py` lists every public name."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from aggviz.analysis.as_json import check_json
from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.analysis.verdict import verdict, warnings
from aggviz.canvas.export import boards_svg
from aggviz.disk import FilePath, suffix_among, write_bytes
from aggviz.errors import InputError
from aggviz.figures.formats import EXPORTS, NameList, exported
from aggviz.scene.entries import plain_integer
from aggviz.scene.files import SceneSource, load_scene
from aggviz.text import short_repr
from aggviz.whatif.claims import Claim, ScenePart
from aggviz.whatif.counterexamples import USUAL_SCENES, ClaimSearch, Trial

Size = int | tuple[int, int] | None


class Analysis(SceneAnalysis):
    """A scene's findings, with their words and pictures. `analyse` makes one."""

    def __init__(self, scene: SceneSource) -> None:
        super().__init__(load_scene(scene))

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

    def save(
        self,
        path: FilePath,
        *,
        panels: NameList | None = None,
        layers: NameList | None = None,
        step: int | None = None,
        bare: bool = False,
    ) -> None:
        """Write what `aggviz export` writes.

        Args:
            path: A name that ends in `.html`, for a report that opens offline; in `.pdf`, `.svg` or `.png`, for a
                figure; in `.gif`, for the repair path; or in `.tex`, for LaTeX. A file of that name is replaced.
            panels: The views to draw, from `outputs`, `space` and `features`.
            layers: The layers to draw, by the names that a link gives them.
            step: How many steps of the repair path to draw.
            bare: Whether to leave out the title and the verdict.

        Raises:
            InputError: For another ending, for a choice that the scene or the format cannot honour, or if
                the file cannot be written.
        """
        write_bytes(path, exported(self, suffix_among(path, EXPORTS), panels, layers, step, bare))

    def _repr_svg_(self) -> str:
        """In a notebook: the verdict and the boards."""
        return boards_svg(self)

    def __repr__(self) -> str:
        try:
            return short_repr("Analysis", self.verdict)
        except InputError as error:
            # Findings are computed on use, so this may be where a fault first shows.
            return short_repr("Analysis", str(error))


# A condition's name, or any function of an analysis.
NameOrFunction = str | Callable[[Analysis], object]


def analyse(scene: SceneSource) -> Analysis:
    """Decide whether a scene's team reaches what no single agent can, and whether its probabilities fit together.

    The team *expands* when some reward elicits each agent's output, and none elicits the team's (Ananthakrishnan and
    Jagadeesan, arXiv:2602.21556). Its probabilities are *coherent* when they are a mean of the worlds that the
    relations allow (Kotawala, arXiv:2605.30335).

    Args:
        scene: A Scene, a dict in the scene format, or the path of a scene file or a report.

    Returns:
        The analysis. Each of its findings is computed when it is first asked for.

    Raises:
        InputError: With the path of the entry at fault.
    """
    return Analysis(scene)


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
    """Look for a scene in which all of `given` hold and `claim` does not, and simplify the first that is found.

    Args:
        claim: A condition's name, or a function of an Analysis that returns true or false.
        given: One such name or function, or a list of them.
        dimensions, constraints, features, agents, relations: How many of each the scenes have: a number, or the
            fewest and the most.
        near: A scene to search near, in place of fresh scenes.
        scenes: How many different scenes to try.
        seed: Fixes which scenes are drawn.

    Returns:
        The counterexample, if any, with the counts of scenes tried. Finding none proves nothing.

    Raises:
        InputError: For an unknown condition, or a size past its limit.
    """
    asked: dict[ScenePart, Size] = {
        "dimensions": dimensions,
        "constraints": constraints,
        "features": features,
        "agents": agents,
        "relations": relations,
    }
    sizes = {part: _ends(part, size) for part, size in asked.items() if size is not None}
    conditions = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    stated = Claim(tuple(conditions), claim, sizes)
    search = ClaimSearch(stated, None if near is None else load_scene(near), scenes, seed, Analysis)
    for _ in search.work:
        pass
    return search.result()


def _ends(part: ScenePart, size: int | tuple[int, int]) -> tuple[int, int]:
    ends = size if isinstance(size, tuple | list) else (size, size)
    match [plain_integer(end) for end in ends]:
        case [int(low), int(high)] if low <= high:
            return low, high
    raise InputError("A size is a whole number, or the fewest and the most, as in (2, 4).", part)
