"""An analysis as the JSON object of `aggviz check`."""

from typing import Any

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.analysis.verdict import verdict, warnings
from aggviz.coherence.audit import Audit
from aggviz.elicitation.assessment import Assessment
from aggviz.elicitation.ladder import Mechanisms
from aggviz.elicitation.power import Power
from aggviz.geometry.exact import floats


def check_json(analysis: SceneAnalysis) -> dict[str, Any]:
    team = analysis.team
    if team:
        *agents, aggregate = map(_assessment, (*team.agents, team.aggregate))
    else:
        *agents, aggregate = ({"output": floats(x)} for x in (*analysis.outputs, analysis.team_output))
    return {
        "verdict": verdict(analysis),
        "rung": analysis.rung,
        "expanding": analysis.expanding,
        "close_call": analysis.close_call,
        "agents": agents,
        "aggregate": aggregate,
        "mechanisms": _mechanisms(team.mechanisms) if team else None,
        "power": _power(team.power) if team else None,
        "removable": list(analysis.removable) if team else None,
        "coherence": _coherence(analysis.coherence) if analysis.coherence else None,
        "warnings": warnings(analysis),
    }


def _assessment(assessment: Assessment) -> dict[str, Any]:
    certificate: dict[str, Any] = {"violated": list(assessment.violated)}
    if assessment.reward:
        certificate = {"reward": floats(assessment.reward)}
    elif assessment.cheaper:
        certificate = {"cheaper": floats(assessment.cheaper)}
    return {
        "output": floats(assessment.output),
        "support": list(assessment.support),
        "binding": list(assessment.binding),
        "feasible": assessment.feasible,
        "efficiency": None if assessment.efficiency is None else float(assessment.efficiency),
        "elicitable": assessment.elicitable,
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
        "gain": float(audit.repairs("brier", holding=True).gain[0]),
        "exposure": audit.exposure,
        "stakes": audit.stakes.tolist(),
        "path": audit.path.points.tolist() if audit.path else None,
        "product": audit.system.product,
    }
