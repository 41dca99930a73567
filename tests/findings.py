"""A check on findings that the tests of several features share."""

import json
import re

from aggviz.report.as_text import as_text


def clean_text(findings):
    """The words on one line, once it is sure that neither they nor the charts hold NaN."""
    json.dumps([chart.figure for section in findings.sections for chart in section.charts], allow_nan=False)
    text = " ".join(as_text(findings).split())
    assert not re.search(r"\b(nan|inf|None)\b", text)
    return text
