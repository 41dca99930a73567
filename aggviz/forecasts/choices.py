"""How a table's forecasts are to be repaired."""

from collections.abc import Iterable
from dataclasses import dataclass

from aggviz.coherence.scores import Score, checked_score
from aggviz.errors import InputError


@dataclass(frozen=True)
class RepairChoices:
    """`fixed` names the questions whose answers must not move."""

    score: Score = "brier"
    fixed: tuple[str, ...] = ()

    @classmethod
    def of(cls, score: object, fixed: object) -> "RepairChoices":
        return cls(checked_score(score), as_texts(fixed, "fixed"))

    @property
    def is_plain(self) -> bool:
        """Whether the repair is the one that the residual measures."""
        return self.score == "brier" and not self.fixed


def as_texts(given: object, place: str) -> tuple[str, ...]:
    texts = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)
    if not all(isinstance(text, str) for text in texts):
        raise InputError("Give text, or a list of texts.", place)
    return texts
