"""What differs between a scene pinned as "before" and the present one."""

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.analysis.verdict import RUNG_TITLES, mechanism_notes
from aggviz.geometry.tolerance import NEGLIGIBLE
from aggviz.text import listed, number, short_tuple

_PARTS = {
    "dimensions": "the dimensions",
    "constraints": "the walls",
    "features": "the features",
    "agents": "the agents",
    "aggregation": "the rule",
    "relations": "the relations",
    "fixed": "the fixed answers",
    "parameters": "the parameters",
    "goal": "the goal",
}


def changes(before: SceneAnalysis, now: SceneAnalysis) -> str:
    edited = [words for field, words in _PARTS.items() if getattr(before.scene, field) != getattr(now.scene, field)]
    if not edited:
        return "nothing has changed yet."
    found = [f"{listed(edited)} changed"]
    if before.team_output != now.team_output:
        found.append(f"the team moved from {short_tuple(before.team_output)} to {short_tuple(now.team_output)}")
    if before.team and now.team:
        for old, new in zip(mechanism_notes(before, before.team), mechanism_notes(now, now.team), strict=True):
            if any(old.holds) != any(new.holds):
                found.append(f"{new.term} {'appeared' if any(new.holds) else 'is gone'}")
        was, became = RUNG_TITLES[before.team.rung], RUNG_TITLES[now.team.rung]
        found.append("the verdict stands" if was == became else f"the verdict went from “{was}” to “{became}”")
    if before.coherence and now.coherence and abs(before.coherence.residual - now.coherence.residual) > NEGLIGIBLE:
        found.append(f"the residual went from {number(before.coherence.residual)} to {number(now.coherence.residual)}")
    return "; ".join(found) + "."
