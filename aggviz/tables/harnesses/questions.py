"""A label for each of a log's questions."""

from collections import Counter
from collections.abc import Hashable, Mapping
from typing import TypeVar

from aggviz.tables.cells import tidy

Identity = TypeVar("Identity", bound=Hashable)


def question_labels(questions: Mapping[Identity, tuple[str, int | str]]) -> dict[Identity, str]:
    """From each question's text and id. The text alone serves where it is unique, since shuffling changes ids."""
    uses = Counter(tidy(text) for text, _ in questions.values())
    labels: dict[Identity, str] = {}
    taken = set(uses)
    for identity, (text, name) in questions.items():
        label = tidy(text)
        if not label or uses[label] > 1:
            label = f"{label} (id {name})".lstrip()
            if label in taken:
                label += f" ({len(labels) + 1})"
            taken.add(label)
        labels[identity] = label
    return labels
