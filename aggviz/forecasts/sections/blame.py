"""Which forecasters and which questions carry the residual."""

from aggviz.forecasts.blame import Carrier
from aggviz.forecasts.table_audit import TableAudit
from aggviz.report.findings import Listing, Section
from aggviz.text import clipped, percent_text, quoted, some_of

_MOST_LISTED = 5
_STANDS_OUT = 1.2


def blame_section(audit: TableAudit) -> Section:
    listings = [_listing("Question", audit.blamed_questions)]
    if len(audit.cliques.forecasts.forecasters) > 1:
        listings.insert(0, _listing("Forecaster", audit.blamed_forecasters))
    if audit.self_contradicting:
        listings.append(_listing("Forecaster", audit.self_contradicting, "Forecasters who contradict themselves"))
    sentence = (
        "An answer’s share is the square of how far the Brier repair, with nothing fixed, would move it. That shows "
        "where the clash lies, and not who is wrong: one bad answer moves the good ones beside it too."
    )
    return Section("Who and what", [sentence], listings=listings)


def blame_sentence(audit: TableAudit) -> str:
    """Empty where nobody and nothing stands out."""
    answers = int(audit.used.sum())
    who, what = (_leaders(each, answers) for each in (audit.blamed_forecasters, audit.blamed_questions))
    # Where some contradict themselves, they are named instead: a member who merely differs is not at fault.
    who = "" if audit.self_contradicting else who
    parts = [f"in the answers of {who}"] if who else []
    if what:
        parts.append(f"in those to {what}" if who else f"in the answers to {what}")
    return f"The largest share of the misfit lies {', and '.join(parts)}." if parts else ""


def self_contradiction_sentence(audit: TableAudit) -> str:
    """Empty unless a panel member's own answers clash."""
    if not audit.self_contradicting:
        return ""
    worst, *others = (quoted(carrier.name) for carrier in audit.self_contradicting)
    share = percent_text(audit.audited["own_beyond_rounding"].mean())
    who = f"most of all those of {worst}" if others else f"all of them from {worst}"
    return f"Taken one forecaster at a time, {share} of the forecasts contradict themselves, {who}."


def _leaders(carriers: list[Carrier], answers: int) -> str:
    """The first, with any that read the same, if it carries clearly more than its share of the answers."""
    if not carriers or carriers[0].share < _STANDS_OUT * carriers[0].forecasts / answers:
        return ""
    share = percent_text(carriers[0].share)
    leaders = [quoted(carrier.name) for carrier in carriers if percent_text(carrier.share) == share]
    if len(leaders) == 1:
        return f"{leaders[0]} ({share})"
    return f"{some_of(leaders)} ({share} each)" if len(leaders) <= 3 else ""


def _listing(kind: str, carriers: list[Carrier], title: str = "") -> Listing:
    rows = [[clipped(each.name), percent_text(each.share), f"{each.forecasts:,}"] for each in carriers[:_MOST_LISTED]]
    return Listing(title or f"{kind}s that carry most", [kind, "Share of the squared residual", "Answers"], rows)
