"""A table of answers, for Python and for `aggviz teams`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from aggviz.errors import InputError
from aggviz.report.findings import Findings
from aggviz.report.study import Study
from aggviz.tables.loading import Columns, TableSource, load_table, source_name
from aggviz.tables.schema import Schema, Table
from aggviz.tables.several import model_names, read_as_models
from aggviz.team_size.decision.choice import Choice, checked_sizes, choice_among
from aggviz.team_size.decision.prices import Cost
from aggviz.team_size.exports import results_frame, team_json
from aggviz.team_size.extraction import compiled, source_with
from aggviz.team_size.findings import team_findings
from aggviz.team_size.kinds import KINDS, AnswerKind, answer_schema
from aggviz.team_size.results import TeamResults, analyse_answers
from aggviz.team_size.words import headline
from aggviz.text import listed, some_of

Tables = TableSource | Sequence[TableSource] | Mapping[str, TableSource]


class TeamStudy(Study):
    """Whether a bigger team is worth it."""

    def __init__(self, results: TeamResults, choice: Choice, source: str) -> None:
        self._results = results
        self._choice = choice
        self._source = source

    @property
    def verdict(self) -> str:
        """The answer, in a few sentences. Its wording may change, so programs should read `to_dict()`."""
        return " ".join(headline(self._results, self._choice))

    @property
    def warnings(self) -> list[str]:
        """What is doubtful in the table, or was left out of it, as sentences."""
        return self._results.all_warnings

    def to_dict(self) -> dict[str, Any]:
        """What `aggviz teams --json` prints."""
        return team_json(self._results, self._choice)

    def to_frame(self) -> pd.DataFrame:
        """A row per figure, with its `measure`, `value`, and the `low` and `high` ends of its interval."""
        return results_frame(self._results, self._choice)

    def _write_up(self) -> Findings:
        return team_findings(self._results, self._choice, self._source)


def study_teams(
    table: Tables,
    *,
    columns: Columns | None = None,
    kind: AnswerKind | None = None,
    extract: str | None = None,
    median: bool = False,
    now: int | None = None,
    then: int | None = None,
    cost: Cost | None = None,
    model: str | None = None,
) -> TeamStudy:
    """Say what going from one team size to another gains, what it costs, and what would do better.

    Teams are drawn from each question's logged answers, without replacement. Quantities above 0 also get the
    diagnostics of Fortuna and Bertalanič (arXiv:2611.16315).

    Args:
        table: A DataFrame, or the path of a table or of an evaluation log. Its columns are `question`, `estimate`,
            `truth`, and optionally `model`, `round`, `team` and `condition`. Several are compared as models: give a
            list of paths, or a dict from each model's name to its table.
        columns: The table's own header for any of those, as in `{"estimate": "Guess"}`.
        kind: `"log"` for quantities above 0, `"linear"` for signed numbers, or `"vote"` for labels. The default is
            `"log"`, or `"vote"` where the truths are not numbers.
        extract: A regular expression. The answer is the first group of its last match in the `estimate` column.
        median: Whether a team answers with its members' median, in place of their mean.
        now: Today's team size. Without it, one agent is compared with as many as were logged.
        then: The proposed team size.
        cost: The price of one answer, such as `0.002` or `"$0.002"`, or a dict of prices by model.
        model: Today's model, which the verdict is about. The default is the most accurate at today's size.

    Returns:
        The study, with `verdict`, `warnings`, `to_dict()`, `to_frame()` and `save(path)`.

    Raises:
        InputError: If the table cannot be used. The error names the row and the cause.
    """
    if not isinstance(median, int | np.bool_):
        raise InputError("Give True or False.", "median")
    if kind is not None and not (isinstance(kind, str) and kind in KINDS):
        raise InputError(f"Give {listed(KINDS, 'or')}.", "kind")
    if not isinstance(extract, str | None):
        raise InputError("Give a regular expression, as text.", "extract")
    if extract:
        # A faulty pattern is refused before a large file is read.
        compiled(extract)
    sizes = checked_sizes(now, then)
    answers, source = _loaded(table, answer_schema(kind, extract), columns)
    results = analyse_answers(answers, kind, "median" if median else "mean")
    choice = choice_among(results.teams, sizes, cost, None if model is None else str(model))
    return TeamStudy(results, choice, source_with(source, extract))


def _loaded(tables: Tables, schema: Schema, columns: Columns | None) -> tuple[Table, str]:
    """One table, and what a report calls it."""
    if isinstance(tables, Mapping):
        named = {str(name): table for name, table in tables.items()}
    elif isinstance(tables, list | tuple):
        paths = [f"table {at}" if isinstance(table, pd.DataFrame) else str(table) for at, table in enumerate(tables, 1)]
        named = dict(zip(model_names(paths), tables, strict=True))
    else:
        return load_table(tables, schema, columns), source_name(tables)  # type: ignore[arg-type]
    return read_as_models(named, lambda table: load_table(table, schema, columns)), some_of(list(named))
