"""`aggviz check`: the verdict on scene files."""

from pathlib import Path

import click

from aggviz.analysis import Analysis, analyse
from aggviz.cli.reporting import files_argument, json_option, report_each
from aggviz.views.certificates import certificate, power_certificate
from aggviz.views.naming import agent_list, point
from aggviz.views.text import number
from aggviz.views.verdict import NEW_IS_NOT_BETTER, mechanism_notes, removal_sentence, repair_sentence


@click.command()
@files_argument
@json_option
def check(files: tuple[Path, ...], as_json: bool) -> None:
    """Say whether each scene's team reaches what no single agent can."""
    report_each(files, lambda file: analyse(file).to_dict() if as_json else _readable(file, analyse(file)))


def _readable(file: Path, analysis: Analysis) -> str:
    scene, team = analysis.scene, analysis.team
    lines = [analysis.verdict, NEW_IS_NOT_BETTER if analysis.expanding else "", removal_sentence(analysis)]
    if team:
        for note in mechanism_notes(analysis, team):
            agents = [k for k, holds in enumerate(note.holds) if holds]
            finding = f"yes, for {agent_list(analysis, agents)}: {note.detail}" if agents else "no"
            lines.append(f"{note.plain} ({note.term}): {finding}")
        for name, standing in zip([*scene.agent_names, "team"], [*team.agents, team.aggregate], strict=True):
            lines.append(f"{name} {point(standing.output)}. {certificate(analysis, standing)}")
        lines.append(power_certificate(analysis, team))
    if audit := analysis.coherence:
        lines.append(
            f"Quote {point(audit.quote)}, repaired {point(audit.repaired)}:"
            f" residual {number(audit.residual)}, exposure {number(audit.exposure)}."
        )
    lines += [repair_sentence(analysis), *(f"Warning: {warning}" for warning in analysis.warnings)]
    return "\n  ".join([f"{file}: {scene.title}" if scene.title else f"{file}:", *filter(None, lines)])
