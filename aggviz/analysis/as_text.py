"""An analysis as the text of `aggviz check`."""

from pathlib import Path

from aggviz.analysis.certificates import certificate, power_certificate
from aggviz.analysis.naming import agent_list, point
from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.analysis.verdict import (
    NEW_IS_NOT_BETTER,
    mechanism_notes,
    removal_sentence,
    repair_sentence,
    verdict,
    warnings,
)
from aggviz.text import number


def check_text(file: Path, analysis: SceneAnalysis) -> str:
    scene, team = analysis.scene, analysis.team
    lines = [verdict(analysis), NEW_IS_NOT_BETTER if analysis.expanding else "", removal_sentence(analysis)]
    if team:
        for note in mechanism_notes(analysis, team):
            agents = [k for k, holds in enumerate(note.holds) if holds]
            finding = f"yes, for {agent_list(analysis, agents)}: {note.detail}" if agents else "no"
            lines.append(f"{note.plain} ({note.term}): {finding}")
        for name, assessment in zip([*scene.agent_names, "team"], [*team.agents, team.aggregate], strict=True):
            lines.append(f"{name} {point(assessment.output)}. {certificate(analysis, assessment)}")
        lines.append(power_certificate(analysis, team))
    if audit := analysis.coherence:
        quote = f"Quote {point(audit.quote)}"
        if audit.locally_repaired:
            lines.append(f"As given {point(audit.assembled)}.")
            quote = f"After each agent’s local repair {point(audit.quote)}"
        lines.append(
            f"{quote}, repaired {point(audit.repaired)}:"
            f" residual {number(audit.residual)}, exposure {number(audit.exposure)}."
        )
    lines += [repair_sentence(analysis), *(f"Warning: {warning}" for warning in warnings(analysis))]
    return "\n  ".join([f"{file}: {scene.title}" if scene.title else f"{file}:", *filter(None, lines)])
