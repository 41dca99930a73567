"""The certificates in symbols and exact fractions, for a reader to check by hand."""

from functools import partial

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.canvas.latex.maths import equals, equals_vector, matrix
from aggviz.elicitation.assessment import Assessment
from aggviz.elicitation.ladder import Team
from aggviz.geometry.exact import dot
from aggviz.text import listed

TEAM = r"x^{\star}"
_exactly = partial(equals, fractions=True)
_exact_vector = partial(equals_vector, fractions=True)


def agent_symbol(agent: int) -> str:
    return f"x^{{({agent + 1})}}"


def certificate_paragraphs(analysis: SceneAnalysis, team: Team) -> list[str]:
    cast = [(agent_symbol(k), agent) for k, agent in enumerate(team.agents)]
    cast.append((TEAM, team.aggregate))
    if analysis.repair and analysis.repair != team.aggregate:
        cast.append(("p", analysis.repair))
    lines = [f"${x} {_exact_vector(each.output)}$ {_finding(analysis, each, x)}" for x, each in cast]
    return [*lines, _other_features(analysis, team)]


def _finding(analysis: SceneAnalysis, assessment: Assessment, x: str) -> str:
    output, features_of = assessment.output, assessment.model.features_of
    if assessment.efficiency is None:
        walls = analysis.resolved.walls
        breaches = (f"$C_{{{wall + 1}}} {x} {_exactly(dot(walls[wall], output))} > 0$" for wall in assessment.violated)
        return f"is not feasible: {listed(breaches)}."
    if not assessment.support:
        return "is elicitable: any prompt gets it, at budget $0$."
    if assessment.reward:
        best = dot(assessment.reward, features_of(output))
        return (
            rf"is elicitable: with the linear reward $w {_exact_vector(assessment.reward)}$"
            rf" and the budget $E {_exactly(sum(output))}$,"
            rf" it gets $w \cdot \alpha {x} {_exactly(best)}$, and no feasible $y$ with $\sum_i y_i \le E$ gets more."
        )
    cheaper = assessment.cheaper or ()
    return (
        rf"is feasible, but not elicitable: the feasible $y {_exact_vector(cheaper)}$ has"
        rf" $\alpha y {_exact_vector(features_of(cheaper))} \ge \alpha {x} {_exact_vector(features_of(output))}$,"
        rf" and costs less: $\sum_i y_i {_exactly(sum(cheaper))} < \sum_i {x}_i {_exactly(sum(output))}$."
        rf" Its efficiency is $\sum_i y_i / \sum_i {x}_i {_exactly(assessment.efficiency)}$."
    )


def _other_features(analysis: SceneAnalysis, team: Team) -> str:
    power, walls = team.power, analysis.resolved.walls
    if not all(agent.feasible for agent in team.agents):
        return f"No features could make ${TEAM}$ new, since an agent's output is not feasible."
    if power.features is None:
        return (
            rf"No features could make ${TEAM}$ new: every direction $d$ with $\sum_i d_i = 0$ that is open to the team"
            " is open to some agent too."
        )
    if power.direction is None:
        return f"Since ${TEAM}$ is not feasible, it is new under any features that elicit the agents' outputs."
    blocks = []
    for agent, wall in enumerate(power.blocking):
        x, floor = agent_symbol(agent), wall - len(walls)
        if floor < 0:
            row = f"C_{{{wall + 1}}}"
            blocks.append(f"${row} {x} = 0$ with ${row} d {_exactly(dot(walls[wall], power.direction))} > 0$")
        else:
            blocks.append(f"${x}_{{{floor + 1}}} = 0$ with $d_{{{floor + 1}}} < 0$")
    witness = matrix(r"\alpha'", power.features, fractions=True)
    return (
        f"The direction $d {_exact_vector(power.direction)}$ is open to the team and to no agent: {listed(blocks)}."
        f" So these features make ${TEAM}$ new:\n{witness}"
    )
