"""Errors and gains in units that need no explaining."""

import math
from abc import ABC, abstractmethod

from aggviz.tables.intervals import Interval
from aggviz.team_size.kinds import AnswerKind
from aggviz.text import number, percent_text

_MOST_DIGITS = 6


class Units(ABC):
    """`better` and `worse` follow an amount. `level`, `other_level` and `change` have a place for a figure."""

    axis: str
    level: str
    other_level: str
    change: str
    better: str
    worse: str

    @abstractmethod
    def shown(self, error: float) -> float:
        """An error in the plain unit."""

    @abstractmethod
    def amount(self, gain: float) -> str:
        """The size of a gain or of a loss."""

    def cost_of_gain(self, cost: float, gain: float) -> float:
        """From the cost for each question, the cost of what `one_gain` names."""
        return cost / gain

    @abstractmethod
    def one_gain(self, *, is_given_up: bool) -> str: ...

    def signed(self, gain: float) -> str:
        return f"{self.amount(gain)} {self.better if gain >= 0 else self.worse}"

    def gain_text(self, gain: Interval) -> str:
        """`2.3 fewer wrong answers per thousand (95% range: 3.1 more to 7.9 fewer)`."""
        text = self.change.format(self.signed(gain.estimate))
        return f"{text} (95% range: {self.ends_text(gain.ends)})" if gain.ends else text

    def ends_text(self, ends: tuple[float, float]) -> str:
        low, high = ends
        if low < 0 <= high:
            return f"{self.signed(low)} to {self.signed(high)}"
        nearer, further = (low, high) if low >= 0 else (high, low)
        return f"{self.amount(nearer)} to {self.signed(further)}"

    def pair(self, one: float, other: float) -> tuple[str, str]:
        """Two errors, with as many digits as it takes to tell them apart."""
        pairs = [
            (number(self.shown(one), digits), number(self.shown(other), digits)) for digits in range(3, _MOST_DIGITS)
        ]
        return next((pair for pair in pairs if pair[0] != pair[1]), pairs[0])


class _WrongAnswers(Units):
    axis = "Wrong answers per thousand"
    level, other_level = "gets {} in a thousand wrong", "gets {} wrong"
    change = "{} wrong answers per thousand"
    better, worse = "fewer", "more"

    def shown(self, error: float) -> float:
        return round(1000 * error, 6)

    def amount(self, gain: float) -> str:
        return number(round(abs(1000 * gain), 2), 2)

    def one_gain(self, *, is_given_up: bool) -> str:
        return "each extra wrong answer" if is_given_up else "each wrong answer avoided"


class _OwnUnit(Units):
    axis = "Average miss, in the data's unit"
    level, other_level = "misses by {} on average", "by {}"
    change = "answers {} the truth, in the data's own unit"
    better, worse = "closer to", "further from"

    def shown(self, error: float) -> float:
        return error

    def amount(self, gain: float) -> str:
        return number(abs(gain), 2)

    def ends_text(self, ends: tuple[float, float]) -> str:
        return super().ends_text(ends).replace("closer to", "closer").replace("further from", "further")

    def one_gain(self, *, is_given_up: bool) -> str:
        return f"each unit of error {'added' if is_given_up else 'avoided'} on one question"


class _Ratios(_OwnUnit):
    axis = "Typically off by a factor of"
    level = "is typically off by a factor of {}"
    change = "answers {} the truth"

    def shown(self, error: float) -> float:
        return math.pow(10, min(error, 300))

    def amount(self, gain: float) -> str:
        return percent_text(abs(1 - self.shown(-gain)))

    def cost_of_gain(self, cost: float, gain: float) -> float:
        return 1000 * cost / (100 * -math.expm1(-gain * math.log(10)))

    def one_gain(self, *, is_given_up: bool) -> str:
        return f"each 1% {'given up' if is_given_up else 'closer to the truth'}"


UNITS: dict[AnswerKind, Units] = {"vote": _WrongAnswers(), "linear": _OwnUnit(), "log": _Ratios()}
