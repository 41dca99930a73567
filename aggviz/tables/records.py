"""Records with named fields, as JSON, Parquet and nested DataFrames hold them, a batch at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, repeat
from typing import Any

from aggviz.errors import InputError
from aggviz.tables.schema import MAX_ROWS, TOO_MANY_SAMPLES

NamedValues = dict[str, Any]
# A record with the number by which the user finds it in the file.
Numbered = tuple[int, NamedValues]
# Absent and repeated values take no room in a file, so its size does not bound them.
MAX_VALUES = 30_000_000
_BATCH = 4096


@dataclass(frozen=True)
class RecordBatch:
    """Each field has a value for each of the `numbers`: None, a single value, a list or an object."""

    numbers: Sequence[int]
    fields: Mapping[str, list[Any]]


@dataclass(frozen=True)
class RecordSource:
    """`noun` says what the numbers count, such as lines. `warnings` is complete once the batches have been read.

    In a harness's log, `is_log`, the right columns are known, so the unused ones raise no doubts.
    """

    batches: Iterator[RecordBatch]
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


def check_values(count: int) -> None:
    if count > MAX_VALUES:
        raise InputError(f"The table is over the limit of {MAX_VALUES:,} values. Remove the columns that are not used.")


def batched(records: Iterable[Numbered]) -> Iterator[RecordBatch]:
    remaining = iter(records)
    while some := list(islice(remaining, _BATCH)):
        yield batch_of([number for number, _ in some], [record for _, record in some])


def batch_of(numbers: Sequence[int], records: Sequence[NamedValues]) -> RecordBatch:
    return RecordBatch(numbers, LazyFields(records, records, dict.get))


class LazyFields(Mapping[str, list[Any]]):
    """For each key of the `objects`, what `get` finds in each of the `holders`. Only those asked for are built."""

    def __init__(
        self, objects: Iterable[NamedValues], holders: Sequence[Any], get: Callable[[Any, str], object]
    ) -> None:
        self._keys = dict.fromkeys(chain.from_iterable(objects))
        self._holders = holders
        self._get = get

    def __getitem__(self, key: str) -> list[Any]:
        return list(map(self._get, self._holders, repeat(key)))

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)
