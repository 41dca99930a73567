"""What a sweep notes about each scene, and the stretches that the notes along a line fall into."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby, pairwise
from operator import gt

import numpy as np

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.elicitation.assessment import Assessment
from aggviz.geometry.exact import Vector, ray
from aggviz.geometry.tolerance import NEGLIGIBLE_PLACES
from aggviz.text import short_repr
from aggviz.whatif.conditions import MECHANISMS, holds, with_opposites
from aggviz.whatif.simple_numbers import rarity

INVALID = "invalid"


@dataclass(frozen=True)
class Reading:
    """One scene of a sweep. `verdict` and `mechanisms` are names of conditions, or the verdict is `invalid`."""

    values: Vector
    verdict: str
    mechanisms: tuple[str, ...] = ()
    efficiency: float | None = None
    residual: float | None = None
    close_call: bool = False
    # Why the scene is invalid.
    problem: str = ""
    # Which walls each output touches or breaks. Where this changes, an output may jump.
    shape: object = field(default=(), repr=False)
    # What the certificates rest on. Between two readings that differ here or in shape, another verdict may hide.
    grounds: object = field(default=(), repr=False)


@dataclass(frozen=True)
class Stretch:
    """A range of values with one verdict. It may be a single value."""

    verdict: str
    low: Fraction
    high: Fraction
    includes_low: bool
    includes_high: bool
    # A reading from well inside it, at a simple value.
    sample: Reading

    def __repr__(self) -> str:
        opening = "[" if self.includes_low else "("
        closing = "]" if self.includes_high else ")"
        return short_repr("Stretch", f"{self.verdict} on {opening}{self.low}, {self.high}{closing}")


def read(analysis: SceneAnalysis, values: Vector, by: str | None) -> Reading:
    """The verdict is the rung, or else whether the condition `by` holds."""
    team, audit = analysis.team, analysis.coherence
    assessments = (*team.agents, team.aggregate) if team else ()
    efficiency = team.aggregate.efficiency if team else None
    return Reading(
        values,
        _verdict(analysis, by),
        tuple(name for name in MECHANISMS if holds(name, analysis)),
        None if efficiency is None else float(efficiency),
        audit.residual if audit else None,
        analysis.close_call,
        shape=tuple((assessment.touching, assessment.violated) for assessment in assessments),
        grounds=(_grounds(analysis, assessments), _sides(analysis, by)) if len(values) == 1 else (),
    )


def _verdict(analysis: SceneAnalysis, by: str | None) -> str:
    if not by:
        return str(analysis.rung)
    name, opposite = with_opposites(by)
    return name if holds(by, analysis) else opposite


def _grounds(analysis: SceneAnalysis, assessments: Sequence[Assessment]) -> object:
    """A verdict can hold at one value alone, such as a sum of exactly 1. The certificates differ on its two sides."""
    walls = [_certificate_walls(assessment) for assessment in assessments if assessment.support]
    audit = analysis.coherence
    if audit is None:
        return walls
    return walls, audit.coherent, *np.sign((audit.quote - audit.repaired).round(NEGLIGIBLE_PLACES))


def _sides(analysis: SceneAnalysis, by: str | None) -> object:
    """For a condition that asks whether amounts are equal, which of them is the larger."""
    if by == "averaged":
        return sum(analysis.resolved.rule.weights) > 1
    if by == "goal_reached":
        return list(map(gt, analysis.team_output, analysis.resolved.goal or ()))
    if by == "agents_agree":
        return [list(map(gt, output, analysis.outputs[0])) for output in analysis.outputs]
    if by == "agents_coherent" and analysis.system:
        quotes = np.array(analysis.outputs, dtype=float)
        repaired = analysis.system.polytope.repair(quotes.clip(max=1))
        return np.sign((quotes - repaired).round(NEGLIGIBLE_PLACES)).tolist()
    return None


def _certificate_walls(assessment: Assessment) -> object:
    """What the cheaper output touches, or else each corner that ties under the reward."""
    if assessment.cheaper:
        return assessment.model.cone.touching(ray(assessment.cheaper))
    if assessment.reward:
        return [corner.touching for corner in assessment.model.best_face(assessment.reward)]
    return None


def runs_of(readings: Sequence[Reading]) -> list[list[Reading]]:
    """Readings that are in order, in groups of one verdict."""
    return [list(run) for _, run in groupby(readings, lambda reading: reading.verdict)]


def stretches_of(readings: Sequence[Reading]) -> tuple[Stretch, ...]:
    """Each change is placed at the simpler of the two readings beside it, so every bound is a value that was read."""
    runs = runs_of(readings)
    if not runs:
        return ()
    changes = [min(left[-1].values[0], right[0].values[0], key=rarity) for left, right in pairwise(runs)]
    ends = pairwise([readings[0].values[0], *changes, readings[-1].values[0]])
    return tuple(_stretch(run, low, high) for run, (low, high) in zip(runs, ends, strict=True))


def _stretch(run: list[Reading], low: Fraction, high: Fraction) -> Stretch:
    margin = (high - low) / 4
    inner = [reading for reading in run if low + margin <= reading.values[0] <= high - margin]
    sample = min(inner or run, key=lambda reading: rarity(reading.values[0]))
    return Stretch(sample.verdict, low, high, run[0].values[0] == low, run[-1].values[0] == high, sample)
