"""The numbers that a lesson can quote or check, by name. Files store these names, so they never change meaning."""

from collections.abc import Callable, Collection, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from typing import TypeVar

from aggviz.analysis.goal import l1_distance
from aggviz.analysis.naming import mix
from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.geometry.exact import dot
from aggviz.geometry.tolerance import NEGLIGIBLE_PLACES
from aggviz.lessons.pictures import Picture, Subject
from aggviz.scene.scene import Scene
from aggviz.team_size.effective_size import effective_size
from aggviz.team_size.simulation.team import RANGES, SimulatedTeam
from aggviz.text import number

# Text for a whole output. None where the picture has no such value just now.
Quotable = Fraction | float | str | None
_Quoting = Callable[[SceneAnalysis], Quotable]
_Key = TypeVar("_Key")
_OUTPUTS = ("team", "cheaper", "repair", "goal")
PERCENTAGES = ("efficiency", "cut", "shared_fraction")


def number_names(subject: Subject) -> Collection[str]:
    """These follow from what is written, so they take no analysis."""
    if subject is None:
        return ()
    return _of_simulation(subject) if isinstance(subject, SimulatedTeam) else _of_scene(subject)


def value_of(name: str, picture: Picture) -> Quotable:
    if picture is None:
        return None
    if isinstance(picture, SimulatedTeam):
        value = _of_simulation(picture).get(name)
    else:
        table = _of_scene(picture.scene)
        value = table[name](picture) if name in table else None
    # Rounding dust must neither show nor decide a task.
    return round(float(value), NEGLIGIBLE_PLACES) if isinstance(value, float) else value


def is_output(name: str) -> bool:
    return name in _OUTPUTS or name.startswith("agent/")


def text_of(name: str, picture: Picture) -> str:
    value = value_of(name, picture)
    if value is None or isinstance(value, str):
        return value or "none"
    return _text(name, float(value))


def as_shown(name: str, value: float) -> float:
    """The number that a reader sees in place of this one."""
    shown = float(_text(name, value).replace("−", "-").replace(",", "").removesuffix("%"))
    return round(shown / 100, NEGLIGIBLE_PLACES) if name in PERCENTAGES else shown


def _text(name: str, value: float) -> str:
    """A slider's value has the digits that its label has."""
    if name in PERCENTAGES:
        return f"{number(round(100 * value, 1))}%"
    if name.startswith("parameter/"):
        return number(value, 4)
    return number(round(value, 2) if name in RANGES else value)


def _in_words(amounts: Iterable[Fraction | float], names: Sequence[str]) -> str:
    return mix(map(float, amounts), names)


@lru_cache(maxsize=8)
def _of_scene(scene: Scene) -> dict[str, _Quoting]:
    names = scene.dimensions
    dimensions = range(len(names))
    table: dict[str, _Quoting] = {
        "team": lambda analysis: _in_words(analysis.team_output, names),
        "cost": lambda analysis: sum(analysis.team_output, Fraction(0)),
        "largest": lambda analysis: max(map(max, (*analysis.outputs, analysis.team_output))),
    }

    def add_each(prefix: str, keys: Iterable[_Key], read: Callable[[_Key, SceneAnalysis], Quotable]) -> None:
        table.update({f"{prefix}/{key}": partial(read, key) for key in keys})

    add_each("team", dimensions, lambda i, analysis: analysis.team_output[i])
    add_each("parameter", scene.parameters or (), lambda name, analysis: analysis.resolved.parameters[name].value)
    add_each("agent", range(len(scene.agents)), lambda k, analysis: _in_words(analysis.outputs[k], names))
    if scene.features is not None:
        for j in range(len(scene.features)):
            add_each(f"feature/{j}", dimensions, partial(_feature_entry, j))
        add_each("score", range(len(scene.features)), _score)
        table["efficiency"] = lambda analysis: analysis.aggregate.efficiency if analysis.aggregate else None
        table["cheaper"] = _cheaper
    if scene.goal:
        table["goal"] = lambda analysis: _in_words(analysis.resolved.goal or (), names)
        table["miss"] = lambda analysis: l1_distance(analysis.team_output, analysis.resolved.goal or ())
    if scene.relations is not None:
        add_each("repair", dimensions, lambda i, analysis: _repaired(analysis)[i])
        table["repair"] = lambda analysis: _in_words(_repaired(analysis), names)
        table["residual"] = lambda analysis: analysis.coherence.residual if analysis.coherence else None
        table["exposure"] = lambda analysis: analysis.coherence.exposure if analysis.coherence else None
    return table


def _feature_entry(feature: int, dimension: int, analysis: SceneAnalysis) -> Fraction:
    assert analysis.resolved.features
    return analysis.resolved.features[feature][dimension]


def _score(feature: int, analysis: SceneAnalysis) -> Fraction | None:
    assert analysis.resolved.features
    team = analysis.team_output
    return Fraction(dot(analysis.resolved.features[feature], team)) / sum(team) if any(team) else None


def _cheaper(analysis: SceneAnalysis) -> str | None:
    cheaper = analysis.aggregate.cheaper if analysis.aggregate else None
    return _in_words(cheaper, analysis.scene.dimensions) if cheaper else None


def _repaired(analysis: SceneAnalysis) -> list[float]:
    assert analysis.coherence
    repaired: list[float] = analysis.coherence.repaired.round(NEGLIGIBLE_PLACES).tolist()
    return repaired


@lru_cache(maxsize=8)
def _of_simulation(simulated: SimulatedTeam) -> dict[str, Quotable]:
    size, fraction, single = simulated.team_size, simulated.shared_fraction, simulated.single_error
    error = float(simulated.team_error(size))
    return {name: getattr(simulated, name) for name in RANGES} | {
        "error": error,
        "single_error": single,
        "member_error": float(simulated.member_error(size)),
        "floor": simulated.floor,
        "cut": 1 - error / single if single else None,
        "shared_fraction": fraction,
        "worth": None if fraction is None else float(effective_size(size, fraction)),
    }
