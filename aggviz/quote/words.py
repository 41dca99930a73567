"""Sentences about one audited quote."""

from collections.abc import Sequence

import numpy as np

from aggviz.coherence.audit import Audit
from aggviz.coherence.path import RepairPath
from aggviz.coherence.system import System
from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import ALTERNATION_ARRIVED, ALTERNATION_FITS, SHOWN_PLACES
from aggviz.notation.names import for_reading
from aggviz.notation.relations import written_arguments
from aggviz.scene.scene import Scene
from aggviz.text import clipped, counted, listed, number, some_of


def short_decimal(value: float) -> str:
    """A short decimal, without the dust that rounding leaves."""
    return number(round(float(value), SHOWN_PLACES))


def signed_decimal(value: float) -> str:
    """A short decimal, with a plus if it is positive."""
    text = short_decimal(value)
    return f"+{text}" if round(value, SHOWN_PLACES) > 0 else text


def quote_name(audit: Audit) -> str:
    """What the figures are measured from, which is not always what the agents said."""
    return "the quote after the local repair" if audit.locally_repaired else "the quote"


def relation_names(scene: Scene) -> list[str]:
    return [clipped(for_reading(text)) for text in scene.relations or ()]


def conditions(scene: Scene, system: System) -> dict[int, str]:
    """Each conditional question's condition, as it was written."""
    stated = zip(system.relations, scene.relations or (), strict=True)
    return {
        rule.questions[0]: clipped(for_reading(written_arguments(text)[2]))
        for rule, text in stated
        if rule.kind == "given"
    }


def world_name(world: Floats, questions: Sequence[str]) -> str:
    """A world by the questions that are true in it, and any that are void."""
    void = np.isnan(world)
    if void.any():
        live = [name for name, is_void in zip(questions, void, strict=True) if not is_void]
        voided = some_of([clipped(name, 50) for name, is_void in zip(questions, void, strict=True) if is_void], 3)
        return f"{world_name(world[~void], live).replace(' of them', '')} ({voided}: void)"
    true = [clipped(name, 50) for name, answer in zip(questions, world, strict=True) if answer == 1]
    false = [clipped(name, 50) for name, answer in zip(questions, world, strict=True) if answer == 0]
    if not false and len(true) > 2:
        return "all of them"
    if len(true) > 6 and len(false) <= 5:
        return "all but " + listed(false)
    if not true:
        return "none of them"
    return f"{some_of(true, 8)} only" if false else some_of(true, 8)


def path_sentences(scene: Scene, audit: Audit, path: RepairPath) -> list[str]:
    names = relation_names(scene)
    if not path.steps:
        return [f"{quote_name(audit).capitalize()} already fits, so there is no path to walk."]
    method = "The Boyle–Dykstra method fixes one relation at a time, and remembers what each fix took away."
    if path.converged:
        sentences = [f"{method} It reaches the repair in {counted(len(path.steps), 'step')}."]
    else:
        left = np.linalg.norm(path.points[-2] - audit.repaired)
        sentences = [
            f"{method} Here it is slow: after {counted(len(path.steps) - 1, 'step')} it is still "
            f"{short_decimal(float(left))} away, so the last step is a jump. The repair itself is exact."
        ]
    if audit.locally_repaired:
        sentences.append(f"It starts from {quote_name(audit)}.")
    if any(step.kind == "implied" for step in path.steps):
        sentences.append("The relations one by one allow too much, so it also uses a bound that they imply together.")
    on_questions = [
        index for index, rule in enumerate(audit.system.relations) if min(rule.questions) < audit.system.size
    ]
    if skipped := [names[index] for index in on_questions if index not in audit.system.relation_polytopes]:
        sentences.append(f"Left out of the path, with too many worlds of its own: {some_of(skipped)}.")
    return sentences


def alternation_sentence(audit: Audit, plain: RepairPath) -> str:
    start, end = "Plain alternation remembers nothing.", plain.points[-1]
    if np.linalg.norm(end - audit.repaired) <= ALTERNATION_ARRIVED:
        return f"{start} Here it happens to reach the same repair, in {counted(len(plain.steps), 'step')}."
    if not plain.converged:
        return f"{start} It is still moving after {counted(len(plain.steps), 'step')}."
    if np.linalg.norm(end - audit.system.polytope.repair(end[None])[0]) > ALTERNATION_FITS:
        return f"{start} It stops at a point that obeys each relation alone, and still does not fit them together."
    moved = float(np.linalg.norm(end - audit.quote))
    return (
        f"{start} It ends at a point that fits, but is not the nearest: "
        f"it moves the quote by {number(moved, 5)}, where {number(audit.residual, 5)} is enough."
    )
