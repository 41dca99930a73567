"""The parts of an Inspect log that are read. The transcripts, which are most of it, are let go."""

import math
from typing import Any

from pydantic import BaseModel

from aggviz.tables.records import NamedValues

HARNESS = "Inspect"
_WORDS = {"c": 1.0, "yes": 1.0, "true": 1.0, "1": 1.0, "i": 0.0, "n": 0.0, "no": 0.0, "false": 0.0, "0": 0.0}


class _Dataset(BaseModel):
    sample_ids: list[int | str] | None = None


class _Evaluation(BaseModel):
    model: str
    dataset: _Dataset = _Dataset()


class InspectRun(BaseModel):
    status: str = "started"
    eval: _Evaluation


class _ContentPart(BaseModel):
    text: str = ""


class _ChatMessage(BaseModel):
    role: str = "user"
    content: str | list[_ContentPart] = ""

    @property
    def text(self) -> str:
        if isinstance(self.content, str):
            return self.content
        return "\n".join(part.text for part in self.content if part.text)


class _ModelChoice(BaseModel):
    message: _ChatMessage


class _ModelOutput(BaseModel):
    completion: str = ""
    choices: list[_ModelChoice] = []


class InspectScore(BaseModel):
    value: Any = None
    answer: str | None = None

    @property
    def is_given(self) -> bool:
        """A scorer says NaN where it cannot judge."""
        return self.value is not None and not (isinstance(self.value, float) and math.isnan(self.value))

    @property
    def is_right(self) -> bool | None:
        """None for partial credit, or for several values."""
        credit = _WORDS.get(self.value.lower()) if isinstance(self.value, str) else self.value
        return bool(credit) if credit in (0, 1) else None


class InspectSample(BaseModel):
    """One epoch of one question."""

    id: int | str
    epoch: int = 1
    input: str | list[_ChatMessage]
    choices: list[str] | None = None
    target: str | list[str] = ""
    output: _ModelOutput = _ModelOutput()
    scores: dict[str, InspectScore] | None = None
    metadata: NamedValues | None = None
    error: NamedValues | None = None

    @property
    def question(self) -> str:
        if isinstance(self.input, str):
            return self.input
        return next((message.text for message in reversed(self.input) if message.role == "user"), "")

    @property
    def reply(self) -> str:
        """Older versions keep it only as a message."""
        return self.output.completion or next((choice.message.text for choice in self.output.choices), "")

    @property
    def targets(self) -> list[str]:
        """Any one of them is right. In multiple choice, several letters are one answer."""
        targets = [self.target] if isinstance(self.target, str) else self.target
        if self.choices and all(len(target) == 1 for target in targets):
            targets = [", ".join(sorted(targets))]
        return [target for target in targets if target.strip()]
