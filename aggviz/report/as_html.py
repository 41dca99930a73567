"""Findings as HTML."""

import re
from dataclasses import replace
from html import escape

from aggviz.report.charts import CONFIG
from aggviz.report.findings import Chart, Findings, Listing, Section

_ENDS = re.compile(r"\([−+\d.,%e]+ to [−+\d.,%e]+\)")


def as_html(findings: Findings) -> str:
    """The findings as one HTML file that needs no network, and prints well."""
    from plotly.offline import get_plotlyjs

    warnings = "".join(f'<p class="warning"><b>Warning.</b> {escape(text)}</p>' for text in findings.warnings)
    headline = f'<p class="headline">{headline_html(findings.headline, findings.detail)}</p>'
    opening = headline + warnings
    if findings.brief:
        opening = f'<div class="brief">{headline}{_section_html(findings.brief)}{warnings}</div>'
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
        f"<title>{escape(findings.title)}</title><style>{_PAGE_STYLE}{LISTING_STYLE}</style>"
        f"<script>{get_plotlyjs()}</script></head><body><h1>{escape(findings.title)}</h1>"
        f'<p class="caption">{escape(findings.source)}</p>'
        f"{opening}{''.join(map(_section_html, findings.sections))}"
        '<p class="caption">Made with aggviz.</p></body></html>'
    )


def notebook_html(findings: Findings) -> str:
    """The findings for a notebook's cell, with each section folded away. Charts would add megabytes to it."""
    warnings = "".join(f"<p><b>Warning.</b> {escape(text)}</p>" for text in findings.warnings)
    opening = f"<p><b>{escape(findings.headline)}</b> {escape(findings.detail)}</p>{warnings}"
    sections = [
        f"<details><summary>{escape(section.title)}</summary>"
        f"{_section_body(replace(section, charts=(), pictures=()))}</details>"
        for section in (findings.brief, *findings.sections)
        if section and (section.sentences or section.listings)
    ]
    # These classes stop Jupyter from typesetting a name with dollar signs in it.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><style>{LISTING_STYLE}</style>{opening}{"".join(sections)}'
        f"<p><small>{escape(findings.source)}. For the charts, <code>save()</code> the report.</small></p></div>"
    )


def headline_html(headline: str, detail: str) -> str:
    if not detail:
        return escape(headline)
    below = "display:block;font-size:0.88em;margin-top:0.3em"
    return f'<b>{escape(headline)}</b> <span style="{below}">{escape(detail)}</span>'


def listing_html(listing: Listing) -> str:
    """A table that `LISTING_STYLE` styles."""
    head = "".join(f'<th scope="col">{escape(column)}</th>' for column in listing.columns)
    body = "".join(f"<tr>{''.join(map(_cell_html, row))}</tr>" for row in listing.rows)
    note = f"<p>{escape(listing.caption)}</p>" if listing.caption else ""
    return (
        f'<div class="listing"><table><caption>{escape(listing.title)}</caption>'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{note}</div>"
    )


def _cell_html(cell: str) -> str:
    return "<td>" + _ENDS.sub(r'<span class="ends">\g<0></span>', escape(cell)) + "</td>"


def _section_html(section: Section) -> str:
    return f"<section><h2>{escape(section.title)}</h2>{_section_body(section)}</section>"


def _section_body(section: Section) -> str:
    parts = [
        *(f"<p>{escape(sentence)}</p>" for sentence in section.sentences),
        *map(_chart_html, section.charts),
        *(f"<figure>{each.svg}<figcaption>{escape(each.caption)}</figcaption></figure>" for each in section.pictures),
        *map(listing_html, section.listings),
    ]
    return "".join(parts)


def _chart_html(chart: Chart) -> str:
    from plotly.io import to_html

    plot = to_html(chart.figure, config=CONFIG, include_plotlyjs=False, full_html=False, validate=False)
    return f"<figure><h3>{escape(chart.title)}</h3>{plot}<figcaption>{escape(chart.caption)}</figcaption></figure>"


LISTING_STYLE = """
.listing { overflow-x: auto; margin: 0.4rem 0; }
.listing table { border-collapse: collapse; width: 100%; font-size: 0.92em; font-variant-numeric: tabular-nums; }
.listing caption { caption-side: top; text-align: left; font-weight: 600; color: inherit; padding: 0.3rem 0; }
.listing th, .listing td { text-align: left; padding: 0.3rem 0.9rem 0.3rem 0; border-bottom: 1px solid #7c879740; }
.listing th { font-weight: 600; vertical-align: bottom; }
.listing .ends { white-space: nowrap; font-size: 0.92em; opacity: 0.75; }
.listing p { font-size: 0.88em; opacity: 0.75; margin: 0.4rem 0 0; }
"""
# The column is as wide as a printed page, so that charts need no redrawing to print.
_PAGE_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1c2430; background: #fff; max-width: 700px; margin: 2rem auto; }
h1 { margin-bottom: 0; } h2 { margin-top: 2rem; } h3 { font-size: 1em; margin: 0; }
.headline { font-size: 1.2em; border-left: 4px solid #0072b2; padding: 0.4rem 0.9rem; background: #f3f5f8; }
.warning { border-left: 4px solid #b8860b; padding: 0.2rem 0.9rem; }
.caption, figcaption { color: #566070; font-size: 0.9em; margin-top: 0.5rem; }
figure, body .listing { margin: 1.2rem 0; } .listing { font-size: 0.85em; }
figure, .listing, tr, .warning { break-inside: avoid; } h2, caption { break-after: avoid; }
.brief { break-after: page; } .brief h2 { margin: 1rem 0 0; font-size: 1.2em; } .brief section p { margin: 0.5rem 0; }
.brief .warning { font-size: 0.85em; margin: 0.4rem 0; }
@media (max-width: 730px) { body { margin: 1rem; } }
@media print {
  body { margin: 0 auto; } h1 { margin-top: 0; } .modebar { display: none; } .listing { overflow: visible; }
  .brief { font-size: 13px; line-height: 1.4; } .brief figure { margin: 0.8rem 0; }
}
@page { margin: 12mm; }
"""
