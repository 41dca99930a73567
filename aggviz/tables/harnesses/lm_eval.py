"""A log that lm-evaluation-harness wrote with `--log_samples`."""

from collections import Counter
from collections.abc import Iterable, Sequence

from aggviz.tables.harnesses.extraction import WHOLE_REPLY, Extraction, fitting_extraction
from aggviz.tables.harnesses.lm_eval_choices import chosen_answers
from aggviz.tables.harnesses.lm_eval_documents import HARNESS, Document, documents
from aggviz.tables.harnesses.marking import EXTRACT, RIGHT, Marking, as_cell, compared
from aggviz.tables.harnesses.questions import question_labels
from aggviz.tables.records import NamedValues, Numbered, RecordSource, Wanted, batched
from aggviz.text import counted, quoted, some_of


def lm_eval_source(records: Iterable[Numbered], noun: str, wanted: Wanted, warnings: list[str]) -> RecordSource:
    found = documents(records, noun)
    chosen = {at: each for at, each in enumerate(found) if each.is_scored_by_likelihood}
    written = {at: each for at, each in enumerate(found) if at not in chosen}
    marking = Marking(HARNESS)
    answers = {}
    for at, (answer, targets, is_right) in zip(chosen, chosen_answers(list(chosen.values()), noun), strict=True):
        targets = targets or [RIGHT]
        answers[at] = {"estimate": marking.estimate(answer, targets, is_right), "truth": targets[0]}
    if written and wanted.marked_answers:
        name, extraction, notes = _reading(list(written.values()))
        warnings += notes
        answers |= {at: _marked(each, name, extraction, marking) for at, each in written.items()}
    else:
        answers |= {at: _unmarked(each, wanted.whole_replies) for at, each in written.items()}
    labels = question_labels({each.identity: (each.question, each.identity[0]) for each in found})
    if again := len(found) - len(labels):
        warnings.append(
            f"The log holds {counted(again, 'document')} again, as from another run. It does not name the model, "
            "so their answers count as further samples of one model."
        )
    warnings += marking.warnings()
    rows = (
        (each.number, {"question": labels[each.identity], **answers[at]} | _other_fields(each))
        for at, each in enumerate(found)
    )
    return RecordSource(batched(rows), noun, warnings, is_log=True)


def _reading(written: Sequence[Document]) -> tuple[str, Extraction | None, list[str]]:
    """The filter to follow, how to take answers from the repeats that it dropped, and what to say of that."""
    names = _filters_best_first(written)
    repeats = max(len(each.replies) for each in written)
    for name in names:
        if all(len(each.filters[name].answers) == len(each.replies) for each in written if name in each.filters):
            others = some_of([quoted(f"filtered.{other}") for other in names if other != name])
            note = f"The answers are those of the filter {quoted(name)}. For another, read the estimate from {others}."
            return name, None, [note] if others else []
    dropped = f"The log has {repeats} replies to a question, but its filters kept fewer answers."
    for name in names:
        cases = [(each.filters[name].answers[0], each.replies) for each in written if name in each.filters]
        if extraction := fitting_extraction(cases):
            note = (
                f"{dropped} Each answer was taken as {extraction.name}, which agrees with the filter {quoted(name)} "
                "on every question. To take it another way, give a pattern (--extract)."
            )
            return name, extraction, [note]
    return "", WHOLE_REPLY, [f"{dropped} So each whole reply was read as an answer, and few may be right. {EXTRACT}"]


def _filters_best_first(written: Sequence[Document]) -> list[str]:
    """A filter that finds more answers is better."""
    found: Counter[str] = Counter()
    for document in written:
        for name, filtered in document.filters.items():
            found[name] += sum(1 for answer in filtered.answers if answer)
    return [name for name, _ in found.most_common()]


def _marked(document: Document, name: str, extraction: Extraction | None, marking: Marking) -> NamedValues:
    replies, targets = document.replies, [target for target in document.targets if target.strip()] or [RIGHT]
    if not name:
        return {"estimate": list(map(as_cell, replies)), "truth": as_cell(targets[0])}
    filtered = document.filters.get(name) or next(iter(document.filters.values()))
    answers = list(map(extraction.answer, replies)) if extraction else filtered.answers
    # The mark is for the one answer that the filter kept, and so for every repeat that gave the same.
    marks = {compared(filtered.answers[0]): filtered.is_right} if len(filtered.answers) == 1 else {}
    estimates = [
        marking.estimate(answer, targets, marks.get(compared(answer)), reply)
        for answer, reply in zip(answers, replies, strict=False)
    ]
    return {"estimate": estimates, "truth": as_cell(targets[0])}


def _unmarked(document: Document, whole_replies: bool) -> NamedValues:
    answers = document.replies if whole_replies else next(iter(document.filters.values())).answers
    return {"estimate": answers, "truth": as_cell(document.targets[0])}


def _other_fields(document: Document) -> NamedValues:
    own = {key: value for key, value in document.fields.items() if key not in ("question", "estimate", "truth")}
    if document.is_scored_by_likelihood:
        return own
    return own | {"filtered": {name: list(map(as_cell, each.answers)) for name, each in document.filters.items()}}
