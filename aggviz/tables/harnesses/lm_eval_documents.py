"""The lines of an lm-evaluation-harness log, gathered by document. Each is logged once for each filter."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, Field

from aggviz.tables.harnesses.shapes import shaped
from aggviz.tables.records import NamedValues, Numbered, check_samples
from aggviz.tables.written_lists import list_items

HARNESS = "lm-evaluation-harness"
_NO_MATCH = "[invalid]"
_MARKS = ("exact_match", "acc", "acc_norm", "em")
_QUESTION_KEYS = ("question", "problem", "query", "input", "prompt", "goal", "sentence", "ctx", "text")
_LIST = re.compile(r"""\[['"\d].{0,100000}\]""", re.DOTALL)


class _LoggedLine(BaseModel):
    doc_id: int
    doc: NamedValues
    target: Any
    arguments: dict[str, NamedValues] | list[list[Any]] = []
    resps: list[list[Any]] = Field(min_length=1)
    filtered_resps: list[Any] = Field(min_length=1)
    filter: str = ""
    metrics: list[str] = []
    doc_hash: str = ""


@dataclass(frozen=True)
class Filtered:
    """What one filter made of the replies: one answer or one for each, and the mark if it was one."""

    answers: list[str]
    is_right: bool | None


@dataclass(frozen=True)
class Document:
    """`fields` is its first line, less the bulk. `requests` holds each prompt with what was asked of it."""

    number: int
    identity: tuple[int, str]
    fields: NamedValues
    requests: list[list[Any]]
    filters: dict[str, Filtered] = field(default_factory=dict)

    @property
    def is_scored_by_likelihood(self) -> bool:
        """Each request then has a log-likelihood and a flag, in place of text."""
        return any(isinstance(reply, list) for reply in self.fields["resps"][0][:1])

    @property
    def replies(self) -> list[str]:
        return [_text(reply) for reply in self.fields["resps"][0]] or [""]

    @property
    def question(self) -> str:
        """From the document, since the prompt changes with the examples and the model's chat template."""
        texts = {key.lower(): value for key, value in self.fields["doc"].items() if isinstance(value, str)}
        named = (texts[key] for key in _QUESTION_KEYS if texts.get(key))
        others = (text for text in texts.values() if text != self.fields["target"])
        return next(named, None) or max(others, key=len, default="")

    @property
    def targets(self) -> list[str]:
        """The harness saves a list of targets as Python prints it."""
        target = self.fields["target"]
        if isinstance(target, str) and _LIST.fullmatch(target) and target not in self.fields["doc"].values():
            target = list_items(target) or target
        targets = target if isinstance(target, list) and target else [target]
        return [_text(each).rpartition("#### ")[2] for each in targets]


def is_lm_eval_line(record: NamedValues) -> bool:
    return {"doc_id", "resps", "filtered_resps"} <= record.keys()


def documents(records: Iterable[Numbered], noun: str) -> list[Document]:
    """A document that comes again under the same filter is from another run, and stands twice."""
    found: list[Document] = []
    samples = 0
    latest: dict[tuple[int, str], Document] = {}
    for number, record in records:
        line = shaped(_LoggedLine, record, HARNESS, f"{noun} {number}")
        identity = line.doc_id, line.doc_hash or str(line.doc)
        document = latest.get(identity)
        if document is None or line.filter in document.filters or line.resps != document.fields["resps"]:
            fields = {key: value for key, value in record.items() if key != "arguments" and not key.endswith("_hash")}
            document = latest[identity] = Document(number, identity, fields, _requests(line))
            found.append(document)
            samples += len(line.resps[0])
            check_samples(samples)
        # Older versions do not name the filter.
        document.filters[line.filter or str(len(document.filters) + 1)] = _filtered(line, record)
    return found


def _requests(line: _LoggedLine) -> list[list[Any]]:
    if len(line.resps) == 1:
        return []
    if isinstance(line.arguments, list):
        return line.arguments
    return [list(request.values()) for request in line.arguments.values()]


def _filtered(line: _LoggedLine, record: NamedValues) -> Filtered:
    kept = line.filtered_resps[0]
    answers = [_text(answer) for answer in (kept if isinstance(kept, list) and kept else [kept])]
    mark = next((record[name] for name in (*_MARKS, *line.metrics) if name in record), None)
    return Filtered(
        ["" if answer == _NO_MATCH else answer for answer in answers], bool(mark) if mark in (0, 1) else None
    )


def _text(value: object) -> str:
    return "" if value is None else str(value)
