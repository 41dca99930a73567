"""How large a scene may be. Each limit is checked before any work is done."""

from collections.abc import Iterable

from aggviz.errors import InputError
from aggviz.notation.linear import PLAIN_FRACTION
from aggviz.scene.scene import Scene

MOST_BYTES = 1 << 20
LONGEST_LINK = 7000
# Of those characters, these are left for the host's name, the page, the place and the view.
REST_OF_LINK = 300
MOST_FEATURES = 8
MOST_PARAMETERS = 24
MOST_RELATIONS = 2000
# Parsing is slow enough for a megabyte of text to matter. Each distinct text counts once, and plain numbers not at all.
MOST_FORMULA_CHARACTERS = 50_000
MOST_RELATION_CHARACTERS = 100_000


def most_dimensions(scene: Scene) -> int:
    return 8 if scene.features is not None else 200


most_agents = most_dimensions


def most_walls(scene: Scene) -> int:
    if scene.features is None:
        return 200
    return 24 if len(scene.dimensions) <= 6 else 12


def check_limits(scene: Scene) -> None:
    setting = "with features" if scene.features is not None else "without features"
    for place, limit in (
        ("dimensions", most_dimensions(scene)),
        ("agents", most_agents(scene)),
        ("features", MOST_FEATURES),
        ("parameters", MOST_PARAMETERS),
        ("relations", MOST_RELATIONS),
    ):
        if (count := len(getattr(scene, place) or ())) > limit:
            raise InputError(f"There are {count} {place}, and the limit {setting} is {limit:,}. Remove some.", place)
    check_wall_count(scene, len(scene.constraints or ()))
    check_size(len(scene.compact_json.encode(errors="replace")))
    _check_text(scene.relations or (), MOST_RELATION_CHARACTERS, "relations")
    rows = [*(scene.features or ()), scene.goal or ()]
    rows += [(entry,) if isinstance(entry, str) else entry for entry in scene.constraints or ()]
    rows += [agent.output or agent.weights or () for agent in scene.agents]
    rows += [scene.aggregation.weights or scene.aggregation.point or ()]
    texts = [entry for row in rows for entry in row if isinstance(entry, str)]
    _check_text([text for text in texts if not PLAIN_FRACTION.fullmatch(text)], MOST_FORMULA_CHARACTERS, "formulas")


def _check_text(texts: Iterable[str], limit: int, kind: str) -> None:
    if sum(map(len, set(texts))) > limit:
        raise InputError(f"The {kind} together are past the limit of {limit:,} characters. Shorten or remove some.")


def check_wall_count(scene: Scene, count: int) -> None:
    if count > (limit := most_walls(scene)):
        raise InputError(
            f"The limit with {len(scene.dimensions)} dimensions is {limit} constraints, where an equality counts twice."
            " Remove some.",
            "constraints",
        )


def check_size(byte_count: int) -> None:
    if byte_count > MOST_BYTES:
        raise InputError("This is past the limit of 1 MB. Remove some of it.")
