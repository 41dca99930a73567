"""Under the boards: the certificates, and the supports and binding sets side by side."""

from collections.abc import Sequence

from aggviz.analysis.certificates import certificate, efficiency_text, power_certificate
from aggviz.analysis.naming import RULES, amount, wall_text
from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.canvas.boards.frames import Amounts
from aggviz.canvas.boards.points import MOST_BADGES
from aggviz.canvas.verdict import agent_badge
from aggviz.coherence.audit import Audit
from aggviz.drawing.controls import button
from aggviz.drawing.markup import Markup, joined, tag
from aggviz.elicitation.assessment import Assessment
from aggviz.elicitation.ladder import Team
from aggviz.geometry.tolerance import DUST_PLACES
from aggviz.notation.names import for_reading
from aggviz.text import number

_DEFINITIONS = (
    "An output is feasible when it obeys every wall, and elicitable when some prompt and budget make it an agent’s"
    " best answer. That is so exactly when its efficiency, min {Σy : y ≥ 0, Cy ≤ 0, αy ≥ αx} / Σx, is 1. Its support"
    " is the dimensions that it uses, and its binding set the walls that it touches. When other features could make"
    " a team’s output new is settled by Theorems 4.3 and 4.4 of Ananthakrishnan and Jagadeesan (arXiv:2602.21556)."
)


def details(analysis: SceneAnalysis, *, editable: bool) -> Markup:
    """`editable` says whether the reader may be offered other features to load."""
    if analysis.team:
        cards = [_why(analysis, analysis.team, editable), _sets(analysis, analysis.team)]
    else:
        cards = [_probabilities(analysis, analysis.coherence)]
    return tag("div", *cards, class_="details")


def _why(analysis: SceneAnalysis, team: Team, editable: bool) -> Markup:
    lines = [
        tag("p", tag("b", who, ". "), certificate(analysis, assessment)) for who, assessment in _cast(analysis, team)
    ]
    offer = editable and team.power.possible and not analysis.expanding
    load = button(
        "load-features", "Load such features", "Load features that make these outputs count, and pin the agents"
    )
    power = tag("p", tag("b", "Other features. "), power_certificate(analysis, team), " ", load if offer else "")
    formula = tag("details", tag("summary", "Terms and formula"), tag("p", _DEFINITIONS))
    return tag("section", tag("h3", "Why"), *lines, power, formula)


def _sets(analysis: SceneAnalysis, team: Team) -> Markup:
    names, cast = analysis.scene.dimensions, _cast(analysis, team)
    found, assessments = team.mechanisms, [assessment for _, assessment in cast]
    rows = [_heading("Support: the dimensions in use", len(cast))]
    for i, name in enumerate(names):
        cells = [amount(each.output[i]) if each.output[i] else "–" for each in assessments]
        rows.append(_row(name, cells, [k for k, added in enumerate(found.new_dimensions) if i in added], "team adds"))
    if analysis.resolved.walls:
        rows.append(_heading("Binding set: the walls touched", len(cast)))
    for wall in range(len(analysis.resolved.walls)):
        cells = [_contact(assessment, wall) for assessment in assessments]
        released = [k for k, walls in enumerate(found.released_walls) if wall in walls]
        rows.append(_row(f"{wall + 1}. {wall_text(analysis, wall)}", cells, released, "team leaves"))
    rows.append(_heading("Could one agent produce it?", len(cast)))
    rows.append(_row("efficiency", [efficiency_text(assessment) for assessment in assessments]))
    rows.append(_row("elicitable", ["yes" if assessment.elicitable else "no" for assessment in assessments]))
    return _table("Supports and binding sets", [who for who, _ in cast], rows, _rule_note(analysis))


def _contact(assessment: Assessment, wall: int) -> str:
    if wall in assessment.binding:
        return "binding"
    return "crossed" if wall in assessment.violated else "slack"


def _probabilities(analysis: SceneAnalysis, audit: Audit | None) -> Markup:
    columns: list[tuple[str, Amounts]] = []
    if len(analysis.outputs) <= MOST_BADGES:
        columns += [(_who(analysis, k), output) for k, output in enumerate(analysis.outputs)]
    columns.append(("★ team", analysis.team_output))
    if audit:
        if audit.locally_repaired:
            columns.append(("after local repair", audit.quote.tolist()))
        columns.append(("○ repair", audit.repaired.tolist()))
    rows = [
        _row(name, [number(round(float(values[i]), DUST_PLACES)) for _, values in columns])
        for i, name in enumerate(analysis.scene.dimensions)
    ]
    note = _rule_note(analysis)
    if relations := "; ".join(map(for_reading, analysis.scene.relations or ())):
        note += f" Relations: {relations}."
    return _table("The numbers", [head for head, _ in columns], rows, note)


def _rule_note(analysis: SceneAnalysis) -> str:
    rule = analysis.resolved.rule.name
    return f"The team’s rule is {rule}: {RULES[rule]}."


def _cast(analysis: SceneAnalysis, team: Team) -> list[tuple[str, Assessment]]:
    """Each assessed output under its name: the agents, the team, and the repair if that differs."""
    cast: list[tuple[str, Assessment]] = [(_who(analysis, k), agent) for k, agent in enumerate(team.agents)]
    cast.append(("★ team", team.aggregate))
    if analysis.repair and analysis.repair != team.aggregate:
        cast.append(("○ repair", analysis.repair))
    return cast


def _who(analysis: SceneAnalysis, agent: int) -> Markup:
    return joined([agent_badge(agent), " ", analysis.scene.agent_names[agent]])


def _table(title: str, heads: Sequence[str], rows: Sequence[Markup], note: str) -> Markup:
    head = tag("thead", tag("tr", tag("td"), *(tag("th", head, scope="col") for head in heads)))
    table = tag(
        "div", tag("table", head, tag("tbody", *rows)), class_="scroll", tabindex=0, role="group", aria_label=title
    )
    return tag("section", tag("h3", title), table, tag("p", note, class_="small"))


def _heading(text: str, columns: int) -> Markup:
    return tag("tr", tag("th", text, colspan=columns + 1, class_="part"))


def _row(name: str, cells: Sequence[str], marked: Sequence[int] = (), mark: str = "") -> Markup:
    written = [
        tag("td", cell, tag("mark", mark) if index in marked else "", class_=cell if cell.isalpha() else None)
        for index, cell in enumerate(cells)
    ]
    return tag("tr", tag("th", name, scope="row"), *written)
