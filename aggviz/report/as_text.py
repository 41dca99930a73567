"""Findings for a terminal."""

import textwrap

from aggviz.report.findings import Findings, Listing, Section
from aggviz.text import one_line


def as_text(findings: Findings) -> str:
    """The findings for a terminal: everything but the charts."""
    warnings = "\n".join(_wrapped(f"Warning: {warning}") for warning in findings.warnings)
    headline = "\n\n".join(
        [
            _wrapped(f"{findings.headline} {findings.detail}"),
            *([_section_text(findings.brief)] if findings.brief else []),
        ]
    )
    opening = "\n\n".join(filter(None, [headline, warnings]))
    blocks = [f"{findings.source}\n{opening}", *map(_section_text, findings.sections)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _section_text(section: Section) -> str:
    lines = [*map(_wrapped, section.sentences), *map(_listing_text, section.listings)]
    return "\n".join([section.title, "-" * len(section.title), *lines]) if lines else ""


def _listing_text(listing: Listing) -> str:
    rows = [list(map(one_line, row)) for row in (listing.columns, *listing.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join(["", f"{listing.title}:", *lines])


def _wrapped(text: str) -> str:
    return textwrap.fill(one_line(text), 110, break_on_hyphens=False)
