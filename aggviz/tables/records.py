"""Records with named fields, as JSON, Parquet and nested DataFrames hold them, a batch at a time."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from aggviz.errors import InputError
from aggviz.tables.schema import MAX_ROWS, TOO_MANY_SAMPLES

Record = dict[str, Any]
# A record with the number by which the user finds it in the file.
Numbered = tuple[int, Record]
# Objects keyed by data, such as a count for each word, would otherwise give columns without end.
MOST_FIELDS = 500
BATCH = 1000


@dataclass(frozen=True)
class Batch:
    """Each field has a value for each of the `numbers`: None, a single value, a list or an object."""

    numbers: Sequence[int]
    fields: dict[str, list[Any]]


@dataclass(frozen=True)
class RecordSource:
    """`noun` says what the numbers count, such as lines. `warnings` is complete once the batches have been read.

    In a harness's log, `is_log`, the right columns are known, so the unused ones raise no doubts.
    """

    batches: Iterator[Batch]
    noun: str
    warnings: list[str] = field(default_factory=list)
    is_log: bool = False


@dataclass(frozen=True)
class Wanted:
    """The `headers` that will be read, and whether answers will be taken from `whole_replies` by the user's pattern."""

    headers: Sequence[str]
    whole_replies: bool = False

    @property
    def marked_answers(self) -> bool:
        """Whether a log's answers are to be those of its harness, and not the user's own choice."""
        return "estimate" in self.headers and not self.whole_replies


def check_samples(count: int) -> None:
    if count > MAX_ROWS:
        raise InputError(TOO_MANY_SAMPLES)


def batched(records: Iterable[Numbered]) -> Iterator[Batch]:
    remaining = iter(records)
    while some := list(islice(remaining, BATCH)):
        numbers, objects = zip(*some, strict=True)
        yield Batch(numbers, {key: [each.get(key) for each in objects] for key in keys_of(objects)})


def keys_of(objects: Sequence[Record]) -> list[str]:
    """In order of first appearance. Of too many, the rarest are left out."""
    keys = list(dict.fromkeys(chain.from_iterable(objects)))
    if len(keys) <= MOST_FIELDS or len(objects) == 1:
        return keys
    uses = Counter(chain.from_iterable(objects))
    return [key for key, _ in uses.most_common(max(MOST_FIELDS, *map(len, objects)))]
