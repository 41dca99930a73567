"""Searching for a scene that refutes a claim, and making it as simple as it will go."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

from aggviz.analysis.scene_analysis import SceneAnalysis, checked
from aggviz.errors import InputError
from aggviz.scene.scene import Scene
from aggviz.text import counted, short_repr
from aggviz.whatif.claims import Claim
from aggviz.whatif.sampling import fresh_scenes, nearby_scenes, renumbered
from aggviz.whatif.simplifications import complexity, simplifications

USUAL_SCENES, MOST_SCENES = 2000, 100_000
MOST_SIMPLIFICATIONS = 2000


@dataclass(frozen=True)
class Trial:
    """`tried` counts different valid scenes, and `met` those that met the conditions. Finding none proves nothing."""

    counterexample: Scene | None
    tried: int
    met: int
    # The counterexample as it was first found.
    unsimplified: Scene | None = None

    def __repr__(self) -> str:
        return short_repr("Trial", str(self))

    def __str__(self) -> str:
        if self.counterexample is not None:
            return (
                f"Refuted. The search tried {counted(self.tried, 'scene')}, of which {self.met:,} met the conditions."
            )
        if not self.met:
            return f"Not tested: none of the {counted(self.tried, 'scene')} tried met the conditions."
        return (
            f"No counterexample in {counted(self.met, 'scene')} that met the conditions, out of {self.tried:,} tried."
        )


class ClaimSearch:
    """A search under way. Each item of `work` tries one more scene, and is the share that is done.

    Each scene is analysed once, as an `analysis_type`, which all of the claim's conditions share.
    """

    def __init__(
        self,
        claim: Claim,
        near: Scene | None,
        scenes: int,
        seed: int,
        analysis_type: type[SceneAnalysis] = SceneAnalysis,
    ) -> None:
        if not isinstance(scenes, int | np.integer) or not 1 <= scenes <= MOST_SCENES:
            raise InputError(f"The limit is {MOST_SCENES:,} scenes. Use a whole number from 1 to that.", "scenes")
        self._claim = claim
        self._analysis_type = analysis_type
        self._fresh = near is None
        self._draw = fresh_scenes(claim) if near is None else nearby_scenes(claim, near)
        self._tried = self._met = 0
        self._first: Scene | None = None
        self._simplest: Scene | None = None
        self.work = self._run(_seeded(seed), int(scenes))

    def result(self) -> Trial:
        return Trial(self._titled(self._simplest), self._tried, self._met, self._titled(self._first))

    def _run(self, random: Random, scenes: int) -> Iterator[float]:
        seen: set[int] = set()
        # Repeats and invalid scenes do not count, and some claims have few others, so the draws are capped too.
        for draws in range(1, 3 * scenes + 1):
            analysis = self._next(random)
            if analysis and hash(analysis.scene) not in seen:
                seen.add(hash(analysis.scene))
                self._try(analysis)
            yield max(self._tried, draws / 3) / scenes
            if self._first is not None or self._tried == scenes:
                break
        if self._first is not None:
            yield from self._simplify(SceneAnalysis(self._first))

    def _next(self, random: Random) -> SceneAnalysis | None:
        """None for an invalid scene. Faults are caught here alone, so that one in the user's own function shows."""
        try:
            return checked(self._draw(random), self._analysis_type)
        except InputError:
            return None

    def _try(self, analysis: SceneAnalysis) -> None:
        outcome = self._claim.judge(analysis)
        self._tried += 1
        if outcome is not None:
            self._met += 1
        if outcome is False:
            self._first = self._simplest = analysis.scene

    def _simplify(self, best: SceneAnalysis) -> Iterator[float]:
        """Take any edit that is simpler and still refutes the claim, until none is left."""
        edits, least = simplifications(best), complexity(best.scene)
        for _ in range(MOST_SIMPLIFICATIONS):
            edit = next(edits, None)
            if edit is None:
                return
            try:
                other = self._analysis_type(renumbered(edit()) if self._fresh else edit())
                refutes = self._claim.judge(other) is False
                if refutes and (_is_telling(other) or not _is_telling(best)) and complexity(other.scene) < least:
                    best, self._simplest = other, other.scene
                    edits, least = simplifications(best), complexity(best.scene)
            except InputError:
                pass
            yield 1.0

    def _titled(self, scene: Scene | None) -> Scene | None:
        if scene is None:
            return None
        # The note stays through edits, so it speaks of the scene as found.
        note = f"Before any edit, this scene refuted the claim “{self._claim.sentence}”"
        return scene.set("title", "Counterexample").set("note", note)


def _seeded(seed: Any) -> Random:
    try:
        return Random(int(seed) if isinstance(seed, np.integer) else seed)
    except TypeError:
        raise InputError("Use a whole number.", "seed") from None


def _is_telling(analysis: SceneAnalysis) -> bool:
    """Empty outputs, dead features and no relations make small counterexamples that nobody learns from."""
    model = analysis.model
    if analysis.scene.relations == ():
        return False
    return model is None or (
        len(model.live) == len(model.features) and all(map(any, (*analysis.outputs, analysis.team_output)))
    )
