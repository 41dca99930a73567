"""A team answering two questions, with normal errors in powers of ten. It needs no data.

Answers scatter round a centre. Bias moves the centre along the diagonal, and shared error and compression move it
across. With two questions, its mean squared distance from the truth is exactly the floor μ² + A.
"""

import math
import random
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import DUST, NEGLIGIBLE

RANGES = {
    "team_size": (1, 100),
    "bias": (-4, 4),
    "shared": (0, 4),
    "noise": (0, 2),
    "compression": (0, 0.6),
    "correlation": (0.1, 1),
    "debate": (0, 1),
}
# How far the centre may be dragged from the truth, on each question.
REACH = 4.0
# The first question's truth is this many powers of ten under the size that agents favour, and the second's over it.
_SIZE_GAP = 3.0
_TEAMS = 60


@dataclass(frozen=True)
class SimulatedTeam:
    """`shared` and `noise` are standard deviations. `side` is 1 if shared error overshoots the first question.

    `correlation` is between two members' shared errors: 1 for copies of a model, and less if each is another model.
    `debate` is the share of the way that each member moves to the team's answer.
    """

    team_size: int = 5
    bias: float = 0.6
    shared: float = 1.6
    noise: float = 1.0
    compression: float = 0.0
    correlation: float = 1.0
    debate: float = 0.0
    side: int = 1

    def changed(self, name: str, value: float) -> "SimulatedTeam":
        """With one of `RANGES` set, and kept within its range."""
        value = float(np.clip(value, *RANGES[name]))
        if name == "team_size":
            return replace(self, team_size=round(value))
        return replace(self, **{name: value})  # type: ignore[arg-type]

    def centred_at(self, first: float, second: float) -> "SimulatedTeam":
        """With the bias and the shared error that put the centre at these errors, or as near as they can."""
        first, second = np.clip([first, second], -REACH, REACH)
        across = ((first - second) / 2 - _SIZE_GAP * self.compression) / math.sqrt(self.correlation)
        moved = self.changed("bias", (first + second) / 2).changed("shared", abs(across))
        return replace(moved, side=-1 if across < 0 else 1)

    @property
    def centre(self) -> tuple[float, float]:
        return self.bias + self._across, self.bias - self._across

    @property
    def floor(self) -> float:
        """The root mean square error of an endless team."""
        return math.hypot(self.bias, self._across)

    @property
    def scatter(self) -> float:
        """The variance that averages out: noise, and whatever the members' models do not have in common."""
        return self.noise**2 + (1 - self.correlation) * self.shared**2

    @property
    def shared_fraction(self) -> float | None:
        """ρ: the share of the variance that no team averages out. None if there is no variance."""
        total = self._across**2 + self.scatter
        return self._across**2 / total if total > DUST else None

    @property
    def possible_gain(self) -> float:
        """The share of one agent's error that an endless team removes."""
        return 1 - self.floor / self.single_error if self.scatter else 0.0

    @property
    def single_error(self) -> float:
        return math.sqrt(self.floor**2 + self.scatter)

    @property
    def enough(self) -> int:
        """The smallest team that gets 90% of the possible gain."""
        if self.possible_gain < NEGLIGIBLE:
            return 1
        target = self.floor + 0.1 * (self.single_error - self.floor)
        return math.ceil(self.scatter / (target**2 - self.floor**2) - NEGLIGIBLE)

    def team_error(self, sizes: ArrayLike) -> Floats:
        """The root mean square error, √(floor² + scatter / N), for each team size N."""
        return np.sqrt(self.floor**2 + self.scatter / np.asarray(sizes, dtype=np.float64))

    def unbiased_error(self, sizes: ArrayLike) -> Floats:
        """The team's error if each member's were as large, but of a random sign."""
        return self.single_error / np.sqrt(np.asarray(sizes, dtype=np.float64))

    def member_error(self, sizes: ArrayLike) -> Floats:
        """One member's error after the debate."""
        own = (1 - self.debate) ** 2 * self.scatter * (1 - 1 / np.asarray(sizes, dtype=np.float64))
        return np.sqrt(self.team_error(sizes) ** 2 + own)

    def sample(self) -> tuple[Floats, Floats]:
        """Seeded teams: the answer of one member of each after the debate, and the answer of each team."""
        answers = np.add(self.centre, math.sqrt(self.scatter) * _standard_answers()[:, : self.team_size])
        teams = answers.mean(axis=1)
        return answers[:, 0] + self.debate * (teams - answers[:, 0]), teams

    @property
    def _across(self) -> float:
        """How far the centre lies from the bias: up on the first question, and down on the second."""
        return self.side * self.shared * math.sqrt(self.correlation) + _SIZE_GAP * self.compression


def from_split(shared_fraction: float, shared: float, team_size: int) -> SimulatedTeam:
    """Unbiased copies of one model, with this ρ and √A."""
    return SimulatedTeam(team_size, bias=0.0, shared=shared, noise=shared * math.sqrt(1 / shared_fraction - 1))


@cache
def _standard_answers() -> Floats:
    """Not from NumPy's generators, which a published page does without."""
    shape, generator = (_TEAMS, int(RANGES["team_size"][1]), 2), random.Random(2)
    return np.reshape([generator.gauss() for _ in range(math.prod(shape))], shape)
