"""Multiple choice in lm-evaluation-harness, where the answer is the choice with the highest likelihood."""

from collections.abc import Sequence
from dataclasses import dataclass

from aggviz.errors import InputError
from aggviz.tables.harnesses.lm_eval_documents import HARNESS, Document
from aggviz.tables.harnesses.marking import compared

_NO_CHOICES = (
    "This task only measures how likely a text is, so its log holds no answers. "
    "Give the log of a generate_until or a multiple_choice task."
)


@dataclass(frozen=True)
class Picked:
    """One document's choices, with the position of the likeliest, and the harness's mark."""

    choices: list[str]
    position: int
    targets: list[str]
    is_right: bool | None

    def right_positions(self, text_first: bool) -> list[int]:
        by_text = [at for at, choice in enumerate(self.choices) if choice in map(str.strip, self.targets)]
        by_index = [at for at in range(len(self.choices)) if str(at) in self.targets]
        if len(self.choices) == 2 and len(set(self.choices)) == 1 and self.is_right is not None:
            # The prompts differ in place of the choices, as in Winogrande, and only the mark tells which is right.
            return [self.position if self.is_right else 1 - self.position]
        return (by_text or by_index) if text_first else (by_index or by_text)

    @property
    def labels(self) -> list[str]:
        """Choices that are the same, empty or numbers get their place, so that they are told apart and voted on."""
        keys = set(map(compared, self.choices))
        if len(keys) == len(self.choices) and all(isinstance(key, str) and key for key in keys):
            return self.choices
        return [f"choice {at}: {choice}" for at, choice in enumerate(self.choices, 1)]


def chosen_answers(documents: Sequence[Document], noun: str) -> list[tuple[str, list[str], bool | None]]:
    """For each document: the answer, the right answers, and the mark."""
    picks = [_picked(document, f"{noun} {document.number}") for document in documents]

    def agreements(text_first: bool) -> int:
        return sum((pick.position in pick.right_positions(text_first)) == pick.is_right for pick in picks)

    # Among choices that are numbers, a target of 2 may be an index or a choice.
    text_first = agreements(text_first=True) > agreements(text_first=False)
    return [
        (pick.labels[pick.position], [pick.labels[at] for at in pick.right_positions(text_first)], pick.is_right)
        for pick in picks
    ]


def _picked(document: Document, place: str) -> Picked:
    fields = document.fields
    if len(fields["resps"]) == 1:
        raise InputError(_NO_CHOICES, place)
    # For this metric, each choice is asked for a second time, without the question.
    count = len(fields["resps"]) // 2 if "acc_mutual_info" in fields else len(fields["resps"])
    try:
        choices = [str(document.requests[at][1]).strip() for at in range(count)]
        likelihoods = [float(fields["resps"][at][0][0]) for at in range(count)]
    except (LookupError, TypeError, ValueError, OverflowError):
        raise InputError(f"The likelihoods are not as {HARNESS} writes them.", place) from None
    if "acc_norm" in fields and "acc" not in fields:
        likelihoods = [each / max(1, len(choice)) for each, choice in zip(likelihoods, choices, strict=True)]
    likeliest = max(range(count), key=likelihoods.__getitem__)
    return Picked(choices, likeliest, document.targets, next(iter(document.filters.values())).is_right)
