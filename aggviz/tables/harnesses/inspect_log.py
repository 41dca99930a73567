"""An Inspect log, with a record for each epoch of each question."""

from collections.abc import Sequence

from aggviz.errors import InputError
from aggviz.tables.harnesses.inspect_samples import HARNESS, InspectRun, InspectSample, InspectScore
from aggviz.tables.harnesses.marking import RIGHT, Marking, as_cell
from aggviz.tables.harnesses.questions import question_labels
from aggviz.tables.records import NamedValues, RecordSource, Wanted, batched
from aggviz.text import counted, quoted, some_of

_ENDINGS = {"cancelled": "was cancelled", "error": "stopped at an error", "started": "had not ended"}


def inspect_source(run: InspectRun, samples: Sequence[InspectSample], wanted: Wanted) -> RecordSource:
    scorers = list(dict.fromkeys(name for sample in samples for name in sample.scores or ()))
    scorer = scorers[0] if scorers else ""
    numbers = _numbers(run, samples)
    finished: list[InspectSample] = []
    unfinished: list[InspectSample] = []
    for sample in sorted(samples, key=lambda sample: (numbers[sample.id], sample.epoch)):
        is_finished = _score(sample, scorer).is_given if scorers else not sample.error
        (finished if is_finished else unfinished).append(sample)
    warnings = _gaps(run, unfinished)
    if not finished:
        raise InputError(" ".join(["The Inspect log holds no finished sample.", *warnings]))
    labels = question_labels({sample.id: (sample.question, sample.id) for sample in samples})
    marking = Marking(HARNESS)
    rows = []
    for sample in finished:
        answer = _marked(sample, _score(sample, scorer), marking) if wanted.marked_answers else _unmarked(sample)
        named = {"question": labels[sample.id], **answer, "model": run.eval.model}
        rows.append((numbers[sample.id], named | _other_fields(sample)))
    if wanted.marked_answers:
        warnings += [*_scorer_warnings(finished, scorers), *marking.warnings()]
    return RecordSource(batched(rows), "sample", warnings, is_log=True)


def _numbers(run: InspectRun, samples: Sequence[InspectSample]) -> dict[int | str, int]:
    """Each question's id or, unless all are plain numbers, its place in the data set."""
    ids = list(dict.fromkeys([*(run.eval.dataset.sample_ids or ()), *(sample.id for sample in samples)]))
    plain: dict[int | str, int] = {each: each for each in ids if isinstance(each, int) and 0 <= each < 10**9}
    return plain if len(plain) == len(ids) else {each: place for place, each in enumerate(ids, 1)}


def _score(sample: InspectSample, scorer: str) -> InspectScore:
    return (sample.scores or {}).get(scorer) or InspectScore()


def _marked(sample: InspectSample, score: InspectScore, marking: Marking) -> NamedValues:
    answer = sample.reply if score.answer is None else score.answer
    targets = sample.targets or ["" if score.is_right is None else RIGHT]
    return {"estimate": marking.estimate(answer, targets, score.is_right, sample.reply), "truth": as_cell(targets[0])}


def _unmarked(sample: InspectSample) -> NamedValues:
    return {"estimate": sample.reply, "truth": as_cell(next(iter(sample.targets), ""))}


def _other_fields(sample: InspectSample) -> NamedValues:
    return {
        "id": sample.id,
        "epoch": sample.epoch,
        "input": sample.question,
        "target": sample.target,
        "output": {"completion": sample.reply},
        "scores": {name: vars(score) for name, score in (sample.scores or {}).items()},
        "metadata": sample.metadata or {},
    }


def _gaps(run: InspectRun, unfinished: Sequence[InspectSample]) -> list[str]:
    warnings = []
    if run.status in _ENDINGS:
        warnings.append(f"The run {_ENDINGS[run.status]}, so some questions or epochs may be missing.")
    if unfinished:
        places = some_of([f"id {quoted(str(sample.id))} in epoch {sample.epoch}" for sample in unfinished], 3)
        warnings.append(
            f"Left out, as in Inspect's own accuracy: {counted(len(unfinished), 'sample')} with an error or no score "
            f"({places})."
        )
    return warnings


def _scorer_warnings(finished: Sequence[InspectSample], scorers: Sequence[str]) -> list[str]:
    if not scorers:
        return []
    first, *others = scorers
    warnings = []
    if others:
        columns = some_of([quoted(f"scores.{other}.answer") for other in others])
        warnings.append(
            f"The answers and marks are those of the first scorer, {quoted(first)}. "
            f"For another's answers, read the estimate from {columns}."
        )
    if unclear := sum(1 for sample in finished if _score(sample, first).is_right is None):
        warnings.append(
            f"The scorer {quoted(first)} marked {unclear:,} of {counted(len(finished), 'answer')} neither right nor "
            "wrong, as with partial credit. Here such an answer is right only if it equals the target."
        )
    return warnings
