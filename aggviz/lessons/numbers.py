"""The numbers that a lesson can quote or check, by name. Files store these names, so they never change meaning."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache, partial

from aggviz.analysis.goal import l1_distance
from aggviz.analysis.naming import amount, mix
from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.geometry.exact import dot
from aggviz.geometry.tolerance import NEGLIGIBLE_PLACES
from aggviz.lessons.pictures import Picture
from aggviz.team_size.effective_size import effective_size
from aggviz.team_size.simulation.team import RANGES, SimulatedTeam

# Text for a whole output. None where the picture has no such value just now.
Quotable = Fraction | float | str | None
_OUTPUTS = ("team", "cheaper", "repair", "goal")
_PERCENTAGES = ("efficiency", "cut", "shared_fraction")


@lru_cache(maxsize=8)
def numbers(picture: Picture) -> dict[str, Callable[[], Quotable]]:
    """Each is computed when it is called."""
    return _of_simulation(picture) if isinstance(picture, SimulatedTeam) else _of_scene(picture)


def value_of(name: str, picture: Picture) -> Quotable:
    table = numbers(picture)
    value = table[name]() if name in table else None
    # Rounding dust must neither show nor decide a task.
    return round(float(value), NEGLIGIBLE_PLACES) if isinstance(value, float) else value


def is_output(name: str) -> bool:
    return name in _OUTPUTS or name.startswith("agent/")


def text_of(name: str, picture: Picture) -> str:
    value = value_of(name, picture)
    if value is None or isinstance(value, str):
        return value or "none"
    if name in _PERCENTAGES:
        return f"{amount(round(100 * float(value), 1))}%"
    return amount(value)


def _of_scene(analysis: SceneAnalysis) -> dict[str, Callable[[], Quotable]]:
    resolved, names, team = analysis.resolved, analysis.scene.dimensions, analysis.team_output
    table: dict[str, Callable[[], Quotable]] = {
        "team": partial(mix, team, names),
        "cost": partial(sum, team, Fraction(0)),
    }

    def add_each(prefix: str, values: Iterable[Fraction | float], keys: Iterable[object]) -> None:
        table.update({f"{prefix}/{key}": partial(_itself, value) for key, value in zip(keys, values, strict=True)})

    add_each("team", team, range(len(names)))
    add_each("parameter", (parameter.value for parameter in resolved.parameters.values()), resolved.parameters)
    table |= {f"agent/{k}": partial(mix, output, names) for k, output in enumerate(analysis.outputs)}
    for j, row in enumerate(resolved.features or ()):
        add_each(f"feature/{j}", row, range(len(names)))
        score = Fraction(dot(row, team)) / sum(team) if any(team) else None
        table[f"score/{j}"] = partial(_itself, score)
    if goal := resolved.goal:
        table["goal"] = partial(mix, goal, names)
        table["miss"] = partial(l1_distance, team, goal)
    if assessment := analysis.aggregate:
        table["efficiency"] = lambda: assessment.efficiency
        table["cheaper"] = lambda: mix(assessment.cheaper, names) if assessment.cheaper else None
    if audit := analysis.coherence:
        repaired = audit.repaired.round(NEGLIGIBLE_PLACES).tolist()
        add_each("repair", repaired, range(len(names)))
        table["repair"] = partial(mix, repaired, names)
        table["residual"] = lambda: audit.residual
        table["exposure"] = lambda: audit.exposure
    return table


def _of_simulation(simulated: SimulatedTeam) -> dict[str, Callable[[], Quotable]]:
    size, fraction, single = simulated.team_size, simulated.shared_fraction, simulated.single_error
    error = float(simulated.team_error(size))
    values = {name: getattr(simulated, name) for name in RANGES} | {
        "error": error,
        "single_error": single,
        "member_error": float(simulated.member_error(size)),
        "floor": simulated.floor,
        "cut": 1 - error / single if single else None,
        "shared_fraction": fraction,
        "worth": None if fraction is None else float(effective_size(size, fraction)),
    }
    return {name: partial(_itself, value) for name, value in values.items()}


def _itself(value: Quotable) -> Quotable:
    return value
