"""The cliques that fail a pipeline's limit on the residual."""

from aggviz.coherence.gate import is_flagged
from aggviz.forecasts.table_audit import TableAudit
from aggviz.text import counted, number, one_line

_DIGITS = 6


def failure_lines(audit: TableAudit, limit: float) -> list[str]:
    """A line for each, worst first, and one that counts them. At the cap on work, only a proven pass passes."""
    rows = audit.audited
    failed = rows[is_flagged(rows["residual"].to_numpy(), limit)].sort_values(
        "residual", ascending=False, kind="stable"
    )
    lines = []
    columns = (failed[name].tolist() for name in ("least_residual", "residual", "capped"))
    for clique, least, most, capped in zip(failed.index, *columns, strict=True):
        residual = number(most, _DIGITS)
        if capped:
            residual = f"between the proven bounds {number(least, _DIGITS)} and {residual}"
        remark = ", which rounding can explain" if audit.only_rounding[clique] else ""
        name = one_line(audit.cliques.name[clique])
        lines.append(f"row {audit.cliques.row[clique]}, clique “{name}”: residual {residual}{remark}")
    may = "" if is_flagged(failed["least_residual"].to_numpy(), limit).all() else " may be"
    return [*lines, f"Failed: {len(failed):,} of {counted(len(rows), 'clique')}{may} above {limit:g}."] if lines else []


def unjudged_note(audit: TableAudit, limit: float) -> str:
    """A panel's residual comes after each member's own repair, so the limit does not see a member's own clash."""
    rows = audit.results.cliques
    unseen = is_flagged(rows["own_residual"].to_numpy(), limit) & ~is_flagged(rows["residual"].to_numpy(), limit)
    if not unseen.any():
        return ""
    return (
        f"Not failed, but a forecaster’s own answers are above {limit:g} in {audit.cliques.named(unseen)}. A panel is "
        "judged after those are repaired. To judge them too, give each forecaster a clique of their own."
    )
