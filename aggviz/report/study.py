"""What every study of a table offers to Python and to its command."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

import pandas as pd

from aggviz.disk import FilePath, suffix_among, write_text
from aggviz.report.as_html import as_html, notebook_html
from aggviz.report.findings import Findings
from aggviz.text import short_repr

REPORT_SUFFIXES = (".html",)


class Study(ABC):
    """What a table shows: the answer in words, as figures, and as a report."""

    @cached_property
    def findings(self) -> Findings:
        return self._write_up()

    @property
    def verdict(self) -> str:
        """The answer, in a sentence or two. Its wording may change, so programs should read `to_dict()`."""
        return self.findings.headline

    @property
    def warnings(self) -> list[str]:
        """What is doubtful in the table, or was left out of it, as sentences."""
        return list(self.findings.warnings)

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """What the study's command prints with `--json`."""

    @abstractmethod
    def to_frame(self) -> pd.DataFrame:
        """The study's figures, as a new table."""

    def save(self, path: FilePath) -> None:
        """Write the report, with its charts, as one HTML file that opens offline.

        Args:
            path: A name that ends in `.html`. A file of that name is replaced.

        Raises:
            InputError: For another ending, or if the file cannot be written.
        """
        suffix_among(path, REPORT_SUFFIXES)
        write_text(path, as_html(self.findings))

    @abstractmethod
    def _write_up(self) -> Findings: ...

    def _repr_html_(self) -> str:
        return notebook_html(self.findings)

    def __repr__(self) -> str:
        return short_repr(type(self).__name__, self.verdict)
