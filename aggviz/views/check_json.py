"""An analysis as the JSON object of `aggviz check`."""

from typing import Any

from aggviz.analysis import Analysis
from aggviz.coherence.audit import Audit
from aggviz.elicitation.ladder import Mechanisms
from aggviz.elicitation.power import Power
from aggviz.elicitation.standing import Standing
from aggviz.geometry.exact import floats


def check_json(analysis: Analysis) -> dict[str, Any]:
    team = analysis.team
    if team:
        *agents, aggregate = map(_standing, (*team.agents, team.aggregate))
    else:
        *agents, aggregate = ({"output": floats(x)} for x in (*analysis.outputs, analysis.team_output))
    return {
        "verdict": analysis.verdict,
        "rung": analysis.rung,
        "expanding": analysis.expanding,
        "close_call": analysis.close_call,
        "agents": agents,
        "aggregate": aggregate,
        "mechanisms": team and _mechanisms(team.mechanisms),
        "power": team and _power(team.power),
        "removable": team and list(analysis.removable),
        "coherence": analysis.coherence and _coherence(analysis.coherence),
        "warnings": analysis.warnings,
    }


def _standing(standing: Standing) -> dict[str, Any]:
    certificate: dict[str, Any] = {"violated": list(standing.violated)}
    if standing.reward:
        certificate = {"reward": floats(standing.reward)}
    elif standing.cheaper:
        certificate = {"cheaper": floats(standing.cheaper)}
    return {
        "output": floats(standing.output),
        "support": list(standing.support),
        "binding": list(standing.binding),
        "feasible": standing.feasible,
        "efficiency": None if standing.efficiency is None else float(standing.efficiency),
        "elicitable": standing.elicitable,
        **certificate,
    }


def _mechanisms(mechanisms: Mechanisms) -> dict[str, Any]:
    return {
        "feasibility_expansion": mechanisms.feasibility_expansion,
        "support_expansion": list(mechanisms.support_expansion),
        "binding_set_contraction": list(mechanisms.binding_set_contraction),
    }


def _power(power: Power) -> dict[str, Any]:
    found: dict[str, Any] = {"possible": power.possible}
    if power.features:
        found["features"] = [floats(row) for row in power.features]
    if power.direction:
        found["direction"] = floats(power.direction)
    return found


def _coherence(audit: Audit) -> dict[str, Any]:
    return {
        "quote": audit.quote.tolist(),
        "repaired": audit.repaired.tolist(),
        "residual": audit.residual,
        "exposure": audit.exposure,
        "stakes": audit.stakes.tolist(),
        "path": audit.path.points.tolist(),
        "product": audit.system.product,
    }
