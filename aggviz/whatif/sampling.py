"""Seeded scenes to try a claim on: fresh ones with small whole numbers, or ones near a given scene."""

from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import Any, get_args

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.elicitation.rules import RuleName
from aggviz.errors import InputError
from aggviz.geometry.exact import at_budget, combine
from aggviz.notation.relations import write_relation
from aggviz.notation.writing import write_wall
from aggviz.scene.edits import set_rule, written
from aggviz.scene.renaming import rename
from aggviz.scene.scene import Scene
from aggviz.whatif.claims import ALLOWED_SIZES, USUAL_SIZES, Claim, ScenePart, size
from aggviz.whatif.quantities import Quantities, Quantity

# Draws one scene. It may be a scene that cannot be analysed, and drawing it may raise InputError.
Sampler = Callable[[Random], Scene]

# Zeros and ones are common, because ties, unused dimensions and exactly binding walls are where claims break.
_AMOUNTS = (0, 0, 0, 1, 1, 1, 2, 3, 4)
_COEFFICIENTS = (-3, -2, -1, -1, -1, 0, 0, 1, 1, 2)
# The fewest and the most questions in each kind of relation.
_RELATIONS = {
    "negation": (2, 2),
    "same": (2, 2),
    "implies": (2, 2),
    "exclusive": (2, 4),
    "partition": (3, 4),
    "conjunction": (3, 4),
    "disjunction": (3, 4),
}


def fresh_scenes(claim: Claim) -> Sampler:
    sizes, rules = _sizes(claim), _rules(claim)

    def draw(random: Random) -> Scene:
        counts = {part: random.randint(*ends) for part, ends in sizes.items()}
        names = _names(counts["dimensions"])
        draft: dict[str, Any] = {
            "version": 1,
            "dimensions": names,
            "constraints": [_wall(random, names) for _ in range(counts["constraints"])] or None,
            "features": [_amounts(random, len(names)) for _ in range(counts["features"])] or None,
            "relations": [_relation(random, names) for _ in range(counts["relations"])] or None,
            "aggregation": _aggregation(random, random.choice(rules), counts),
            "goal": _amounts(random, len(names)) if "goal" in claim.needs else None,
        }
        if counts["features"]:
            return Scene.from_dict(draft | {"agents": [_agent(random, counts) for _ in range(counts["agents"])]})
        blank = Scene.from_dict(draft | {"agents": [{"output": [0] * len(names)}] * counts["agents"]})
        system = SceneAnalysis(blank).system
        worlds = system.worlds().astype(int).tolist() if system else []
        return blank.set("agents", [_forecaster(random, worlds, len(names)) for _ in blank.agents])

    return draw


def nearby_scenes(claim: Claim, scene: Scene) -> Sampler:
    """The scene itself comes first. It takes the claim's rule, and then up to four of its numbers move."""
    rules = _rules(claim)
    if scene.aggregation.rule not in rules:
        scene = set_rule(scene, rules[0], SceneAnalysis(scene).team_output)
    if part := claim.misfit(scene):
        raise InputError(
            f"The number of {part} is {size(scene, part)} in this scene, so the claim is not about scenes near it."
            " Change that number in the claim, or search fresh scenes."
        )
    for condition in claim.conditions:
        if missing := condition.missing(scene):
            raise InputError(
                f"The claim asks about {missing[0]}, and this scene has none. Search fresh scenes instead."
            )
    quantities = Quantities(scene)
    movable = list(quantities.by_path.values())
    waiting = [scene]

    def draw(random: Random) -> Scene:
        if waiting:
            return waiting.pop()
        chosen = random.sample(movable, min(len(movable), random.randint(1, 4)))
        return quantities.changed({quantity.path: _nudged(random, quantity) for quantity in chosen})

    return draw


def renumbered(scene: Scene) -> Scene:
    """A fresh scene that has lost some dimensions, with no gaps left in their names."""
    for old, new in zip(scene.dimensions, _names(len(scene.dimensions)), strict=True):
        scene = rename(scene, old, new)
    return scene


def _names(count: int) -> list[str]:
    # After a number, an e would read as an exponent.
    return list("abcdfg"[:count])


def _nudged(random: Random, quantity: Quantity) -> Fraction:
    """Up to a quarter of its natural range away, in twentieths of that range."""
    step = (quantity.high - quantity.low) / 20
    moved = quantity.value + step * random.choice([-5, -4, -3, -2, -1, 1, 2, 3, 4, 5])
    return max(quantity.low, min(quantity.high, moved))


def _sizes(claim: Claim) -> dict[ScenePart, tuple[int, int]]:
    """A part that the claim neither sizes nor asks about is left out, but a scene gets features by default."""
    sizes = USUAL_SIZES | claim.sizes
    if "relations" not in claim.needs and "relations" not in claim.sizes:
        sizes["relations"] = (0, 0)
    if "relations" in claim.needs and "features" not in claim.needs and "features" not in claim.sizes:
        sizes["features"] = (0, 0) if all(isinstance(test, str) for test in (*claim.given, claim.then)) else (1, 3)
    _, most_features = sizes["features"]
    if most_features == 0 and "constraints" not in claim.sizes and "constrained" not in claim.given:
        sizes["constraints"] = (0, 0)
    for part, (low, high) in sizes.items():
        fewest, most = ALLOWED_SIZES[part]
        if not fewest <= low <= high <= most:
            raise InputError(f"A search of fresh scenes takes from {fewest} to {most} {part}. Ask for those.", part)
        if part in claim.needs and not high:
            raise InputError(f"The claim asks about {part}, so its scenes need some. Allow at least one.", part)
    return sizes


def _rules(claim: Claim) -> list[RuleName]:
    """The rules that the claim's conditions leave open, so that no draw is wasted on the others."""
    demands = {test for test in claim.given if isinstance(test, str)}
    if "owners" in claim.needs:
        demands.add("rule_owner")
    if "averaged" in demands:
        demands.add("rule_addition")
    named = {demand for demand in demands if demand.startswith("rule_")}
    rules = [name for name in get_args(RuleName) if named <= {f"rule_{name}"} and f"not rule_{name}" not in demands]
    if not rules:
        raise InputError("No rule meets all of the claim’s conditions. Remove one of them.")
    return rules


def _amounts(random: Random, length: int) -> list[int]:
    amounts = random.choices(_AMOUNTS, k=length)
    if not any(amounts):
        amounts[random.randrange(length)] = 1
    return amounts


def _wall(random: Random, names: list[str]) -> str:
    wall = random.choices(_COEFFICIENTS, k=len(names))
    limited, limiting = random.sample(range(len(names)), 2)
    wall[limited] = max(wall[limited], 1)
    wall[limiting] = min(wall[limiting], -1)
    return write_wall(wall, names)


def _relation(random: Random, names: list[str]) -> str:
    kind = random.choice([kind for kind, (fewest, _) in _RELATIONS.items() if fewest <= len(names)])
    fewest, most = _RELATIONS[kind]
    return write_relation(kind, random.sample(names, random.randint(fewest, min(most, len(names)))))


def _agent(random: Random, counts: dict[ScenePart, int]) -> dict[str, Any]:
    if random.random() < 0.15:
        return {"output": _amounts(random, counts["dimensions"])}
    return {
        "weights": _amounts(random, counts["features"]),
        "reward": random.choices([None, "weakest", "balanced"], [16, 3, 1])[0],
        "budget": random.choice([None, None, None, 2, 3]),
    }


def _forecaster(random: Random, worlds: list[list[int]], length: int) -> dict[str, Any]:
    """Mostly a coherent one, who spreads ten tenths over a few worlds."""
    if not worlds or random.random() < 0.25:
        return {"output": _tenths(random, length)}
    believed = random.choices(worlds, k=3)
    return {"output": written(combine([Fraction(1, 10)] * 10, random.choices(believed, k=10)))}


def _tenths(random: Random, length: int) -> list[int | float | str]:
    return written(tuple(Fraction(random.randint(0, 10), 10) for _ in range(length)))


def _aggregation(random: Random, rule: RuleName, counts: dict[ScenePart, int]) -> dict[str, Any]:
    if rule == "owner":
        return {"rule": rule, "owners": random.choices(range(counts["agents"]), k=counts["dimensions"])}
    if rule == "point":
        draw = _amounts if counts["features"] else _tenths
        return {"rule": rule, "point": draw(random, counts["dimensions"])}
    if rule == "addition" and random.random() < 0.4:
        weights = _amounts(random, counts["agents"])
        return {"rule": rule, "weights": random.choice([weights, written(at_budget(weights))])}
    return {"rule": rule}
