"""What may be typed as a probability. A scene itself may hold larger amounts."""

from fractions import Fraction

from aggviz.errors import InputError
from aggviz.geometry.tolerance import NEGLIGIBLE
from aggviz.scene.resolve import Prompt, resolve
from aggviz.scene.scene import Scene
from aggviz.text import number


def refuse_above_one(before: Scene, after: Scene, path: str) -> None:
    """Refuse an amount above 1 that was typed at `path`, or that the edit there has caused."""
    earlier = _amounts(before)
    for place, value in _amounts(after).items():
        if value > 1 + NEGLIGIBLE and (place.startswith(f"{path}/") or value != earlier.get(place)):
            cure = "Write a percentage with its sign, as in 35%, or as 0.35."
            raise InputError(f"{number(value, 10)} is not between 0 and 1. {cure}", place)


def _amounts(scene: Scene) -> dict[str, Fraction]:
    """Each amount that the scene states, by its path."""
    resolved = resolve(scene)
    rows = {f"agents/{k}/output": agent for k, agent in enumerate(resolved.agents) if not isinstance(agent, Prompt)}
    rows["aggregation/point"] = resolved.rule.point
    return {f"{path}/{index}": value for path, row in rows.items() for index, value in enumerate(row)}
