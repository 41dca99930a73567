"""Short phrases for the walk: however large the scene, each names a few things and counts the rest."""

from collections.abc import Iterable, Mapping, Sequence
from typing import SupportsFloat

from aggviz.analysis.naming import wall_text
from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.coherence.relations import Relation
from aggviz.notation.names import for_reading
from aggviz.notation.relations import written_arguments
from aggviz.text import clipped, counted, listed, number, one_line, some_of

LONGEST_SENTENCE = 260
MOST_AMOUNTS = 4
_LONGEST_NAME, _LONGEST_FORMULA = 32, 70


def first_that_fits(*sentences: str) -> str:
    """The candidates go from the fullest to the barest. An empty one does not apply."""
    return next((s for s in sentences if 0 < len(s) <= LONGEST_SENTENCE), sentences[-1])


def name(text: str) -> str:
    return one_line(clipped(text, _LONGEST_NAME))


def formula(text: str) -> str:
    return f"“{one_line(clipped(text, _LONGEST_FORMULA))}”"


def who(analysis: SceneAnalysis, agents: Sequence[int]) -> str:
    names = analysis.scene.agent_names
    if len(agents) == len(names) > 1:
        return "both agents" if len(agents) == 2 else f"all {len(agents)} agents"
    return listed(name(names[k]) for k in agents) if len(agents) <= 2 else f"{len(agents)} of the agents"


def dimensions(analysis: SceneAnalysis, indices: Iterable[int]) -> str:
    return some_of([name(analysis.scene.dimensions[i]) for i in indices], 3)


def the_walls(analysis: SceneAnalysis, walls: Iterable[int]) -> str:
    """`the wall “a ≤ b”`, or `3 walls`."""
    first, *others = set(walls)
    return counted(len(others) + 1, "wall") if others else f"the wall {formula(wall_text(analysis, first))}"


def relation(stated: Relation, text: str) -> str:
    """A named relation in plain words, and a formula as it was written."""
    if stated.kind == "formula":
        return formula(for_reading(text))
    names = [name(for_reading(argument)) for argument in written_arguments(text)]
    *others, last = names
    if stated.kind == "given":
        return f"“{names[0]} asks: supposing {last}, how likely is {names[1]}?”"
    steps = ", which implies ".join(names[1:])
    if len(names) > MOST_AMOUNTS:
        steps = f"{names[1]}, and so on up to {last}"
        names, others = [*names[:2], f"{len(names) - 2} others"], [*names[:2], f"{len(names) - 3} others"]
    plain = {
        "negation": f"exactly one of {listed(names)} is true",
        "partition": f"exactly one of {listed(names)} is true",
        "exclusive": f"at most one of {listed(names)} is true",
        "same": f"{listed(names)} are true or false together",
        "implies": f"{listed(others)} implies {last}",
        "conjunction": f"{last} means {listed(others)} together",
        "disjunction": f"{last} means {listed(others, 'or')}",
        "ladder": f"{names[0]} implies {steps}",
        "unasked": f"nobody was asked about {listed(names)}",
    }
    return f"“{plain[stated.kind]}”"


def amounts(analysis: SceneAnalysis, values: Mapping[int, SupportsFloat], *, zeros: bool = True) -> str:
    """`0.3 each for storm and strike, and 0.6 for delay`, from the amounts of some dimensions, by index."""
    names = analysis.scene.dimensions
    used = {i: float(value) for i, value in values.items() if value}
    if not used and len(values) == len(names):
        return "0 for everything"
    if len(used) > MOST_AMOUNTS or (not used and len(values) > MOST_AMOUNTS):
        low, high = (number(end(map(float, values.values()))) for end in (min, max))
        return f"{len(values)} amounts of {low} each" if low == high else f"{len(values)} amounts from {low} to {high}"
    groups: dict[str, list[str]] = {}
    for i, value in used.items():
        groups.setdefault(number(value), []).append(name(names[i]))
    unused = [name(names[i]) for i in values if i not in used]
    if unused and (zeros or not used):
        groups["0"] = unused if len(unused) <= 2 or not used else ["the rest"]
    parts = [
        f"{value} each for {listed(group)}" if len(group) > 1 and value != "0" else f"{value} for {listed(group)}"
        for value, group in groups.items()
    ]
    if len(parts) > 1 and any(len(group) > 1 for group in groups.values()):
        return f"{', '.join(parts[:-1])}, and {parts[-1]}"
    return listed(parts)
