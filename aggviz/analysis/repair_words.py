"""What a scene's repair is, in words. It is the nearest point that fits only while it is a plain projection."""

from aggviz.coherence.audit import Audit
from aggviz.text import number

CURVED = "With a conditional question, the set that fits can be curved. It is no polytope, so the repair has no path."
HELD = "With answers kept fixed, the repair has no path, and is no longer sure to score better."


def repair_meaning(audit: Audit) -> str:
    if audit.held:
        return "the best numbers that fit and keep the fixed answers"
    if audit.system.curved:
        return "the numbers that fit and gain most for sure"
    return "the nearest numbers to the team’s that fit"


def why_no_path(audit: Audit) -> str:
    """For an audit that has none."""
    return CURVED if audit.system.curved else HELD


def misfit_clause(audit: Audit) -> str:
    """How badly an incoherent quote fails."""
    if audit.repairs("brier").only_conditional[0]:
        return "they clash under a condition that may not come true, so a bettor can win without any risk of losing"
    profit = f"a bettor could win {number(audit.exposure)} for sure"
    if audit.system.curved:
        return f"other numbers are more accurate whatever happens, and {profit}"
    return f"the nearest that fit together are {number(audit.residual)} away, and {profit}"
