"""The numbers that a lesson can quote or check, by name. Files store these names, so they never change meaning."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache, partial

from aggviz.analysis import Analysis
from aggviz.evidence.teams.simulation import RANGES, Settings
from aggviz.evidence.teams.worth import effective_size
from aggviz.geometry.exact import dot
from aggviz.lessons.pictures import Picture
from aggviz.views.naming import amount, mix
from aggviz.whatif.goal import l1_distance

# Text for a whole output. None where the picture has no such value just now.
Value = Fraction | float | str | None
_OUTPUTS = ("team", "cheaper", "repair", "goal")
_PERCENTAGES = ("efficiency", "cut", "shared_fraction")
_DIGITS = 9


@lru_cache(maxsize=8)
def numbers(picture: Picture) -> dict[str, Callable[[], Value]]:
    """Each is computed when it is called."""
    return _of_simulation(picture) if isinstance(picture, Settings) else _of_scene(picture)


def value_of(name: str, picture: Picture) -> Value:
    table = numbers(picture)
    value = table[name]() if name in table else None
    # Rounding dust must neither show nor decide a task.
    return round(float(value), _DIGITS) if isinstance(value, float) else value


def is_output(name: str) -> bool:
    return name in _OUTPUTS or name.startswith("agent/")


def text_of(name: str, picture: Picture) -> str:
    value = value_of(name, picture)
    if value is None or isinstance(value, str):
        return value or "none"
    return f"{amount(round(100 * float(value), 1))}%" if name in _PERCENTAGES else amount(value)


def _of_scene(analysis: Analysis) -> dict[str, Callable[[], Value]]:
    resolved, names, team = analysis.resolved, analysis.scene.dimensions, analysis.team_output
    table: dict[str, Callable[[], Value]] = {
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
        table[f"score/{j}"] = partial(_itself, Fraction(dot(row, team)) / sum(team) if any(team) else None)
    if goal := resolved.goal:
        table["goal"] = partial(mix, goal, names)
        table["miss"] = partial(l1_distance, team, goal)
    if standing := analysis.aggregate:
        table["efficiency"] = lambda: standing.efficiency
        table["cheaper"] = lambda: mix(standing.cheaper, names) if standing.cheaper else None
    if audit := analysis.coherence:
        repaired = audit.repaired.round(_DIGITS).tolist()
        add_each("repair", repaired, range(len(names)))
        table["repair"] = partial(mix, repaired, names)
        table["residual"] = lambda: audit.residual
        table["exposure"] = lambda: audit.exposure
    return table


def _of_simulation(settings: Settings) -> dict[str, Callable[[], Value]]:
    size, fraction, single = settings.team_size, settings.shared_fraction, settings.single_error
    error = float(settings.team_error(size))
    values = {name: getattr(settings, name) for name in RANGES} | {
        "error": error,
        "single_error": single,
        "member_error": float(settings.member_error(size)),
        "floor": settings.floor,
        "cut": 1 - error / single if single else None,
        "shared_fraction": fraction,
        "worth": None if fraction is None else float(effective_size(size, fraction)),
    }
    return {name: partial(_itself, value) for name, value in values.items()}


def _itself(value: Value) -> Value:
    return value
