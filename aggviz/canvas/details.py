"""Under the boards: the certificates, and the supports and binding sets side by side."""

from collections.abc import Sequence

from aggviz.analysis.certificates import certificate, efficiency_text, power_certificate
from aggviz.analysis.naming import RULES, amount, wall_text
from aggviz.analysis.scene_analysis import SceneAnalysis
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
    " is the dimensions that it uses, and its binding set the walls that it touches."
)


def details(analysis: SceneAnalysis, *, editable: bool) -> Markup:
    cards = [_why(analysis, analysis.team, editable), _sets(analysis, analysis.team)] if analysis.team else []
    if analysis.team is None:
        cards.append(_probabilities(analysis, analysis.coherence))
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
        cells = [amount(s.output[i]) if s.output[i] else "–" for s in assessments]
        rows.append(_row(name, cells, [k for k, added in enumerate(found.new_dimensions) if i in added], "team adds"))
    rows += [_heading("Binding set: the walls touched", len(cast))] if analysis.resolved.walls else []
    for r in range(len(analysis.resolved.walls)):
        cells = ["binding" if r in s.binding else "crossed" if r in s.violated else "slack" for s in assessments]
        released = [k for k, walls in enumerate(found.released_walls) if r in walls]
        rows.append(_row(f"{r + 1}. {wall_text(analysis, r)}", cells, released, "team leaves"))
    rows.append(_heading("Could one agent produce it?", len(cast)))
    rows.append(_row("efficiency", [efficiency_text(assessment) for assessment in assessments]))
    rows.append(_row("elicitable", ["yes" if assessment.elicitable else "no" for assessment in assessments]))
    return _table("Supports and binding sets", [who for who, _ in cast], rows, _rule_note(analysis))


def _probabilities(analysis: SceneAnalysis, audit: Audit | None) -> Markup:
    agents = list(enumerate(analysis.outputs)) if len(analysis.outputs) <= MOST_BADGES else []
    heads = [*(_who(analysis, k) for k, _ in agents), "★ team"]
    columns: list[Sequence[float]] = [
        [float(x) for x in output] for output in (*(o for _, o in agents), analysis.team_output)
    ]
    if audit:
        stages = {"after local repair": audit.quote} if (audit.quote != audit.assembled).any() else {}
        for head, values in (stages | {"○ repair": audit.repaired}).items():
            heads.append(head)
            columns.append(values.tolist())
    rows = [
        _row(name, [number(round(c[i], DUST_PLACES)) for c in columns])
        for i, name in enumerate(analysis.scene.dimensions)
    ]
    relations = "; ".join(map(for_reading, analysis.scene.relations or ()))
    return _table("The numbers", heads, rows, _rule_note(analysis) + f" Relations: {relations}." * bool(relations))


def _rule_note(analysis: SceneAnalysis) -> str:
    rule = analysis.resolved.rule.name
    return f"The team’s rule is {rule}: {RULES[rule]}."


def _cast(analysis: SceneAnalysis, team: Team) -> list[tuple[str, Assessment]]:
    cast: list[tuple[str, Assessment]] = [(_who(analysis, k), agent) for k, agent in enumerate(team.agents)]
    cast.append(("★ team", team.aggregate))
    return (
        [*cast, ("○ repair", analysis.repair)]
        if analysis.repair not in (None, team.aggregate) and analysis.repair
        else cast
    )


def _who(analysis: SceneAnalysis, agent: int) -> Markup:
    return joined([agent_badge(agent), " ", analysis.scene.agent_names[agent]])


def _table(title: str, heads: Sequence[str], rows: Sequence[Markup], note: str) -> Markup:
    head = tag("thead", tag("tr", tag("td"), *(tag("th", head, scope="col") for head in heads)))
    table = tag("div", tag("table", head, tag("tbody", *rows)), class_="scroll")
    return tag("section", tag("h3", title), table, tag("p", note, class_="small"))


def _heading(text: str, columns: int) -> Markup:
    return tag("tr", tag("th", text, colspan=columns + 1, class_="part"))


def _row(name: str, cells: Sequence[str], marked: Sequence[int] = (), mark: str = "") -> Markup:
    written = [
        tag("td", cell, tag("mark", mark) if index in marked else "", class_=cell if cell.isalpha() else None)
        for index, cell in enumerate(cells)
    ]
    return tag("tr", tag("th", name, scope="row"), *written)
