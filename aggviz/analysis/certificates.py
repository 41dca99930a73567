"""Why each answer is right, in sentences that can be checked by arithmetic."""

from fractions import Fraction

from aggviz.analysis.naming import agent_list, amount, mix, point, quoted_walls
from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.elicitation.assessment import Assessment
from aggviz.elicitation.ladder import Team
from aggviz.geometry.exact import dot
from aggviz.scene.resolve import Prompt
from aggviz.text import listed, number


def certificate(analysis: SceneAnalysis, assessment: Assessment) -> str:
    scene, model = analysis.scene, assessment.model
    if assessment.violated:
        excess = dot(analysis.resolved.walls[assessment.violated[0]], assessment.output)
        by = f" by {number(excess)}" if len(assessment.violated) == 1 else ""
        return f"Not feasible: it breaks {quoted_walls(analysis, assessment.violated)}{by}."
    if not assessment.support:
        return "Elicitable: any prompt gets the empty output, at budget 0."
    if assessment.reward:
        answer, weights = "a best answer to the reward", assessment.reward
        for agent, prompt in zip(analysis.agents, analysis.resolved.agents, strict=True):
            if agent is assessment and isinstance(prompt, Prompt):
                answer = f"a best answer to its own {prompt.reward} reward, and to the linear reward"
                if prompt.reward == "linear":
                    answer, weights = "a best answer to its own reward,", prompt.weights
        reward = mix(weights, [f"× {name}" for name in scene.feature_labels])
        return f"Elicitable: it is {answer} {reward}, at budget {number(sum(assessment.output))}."
    cheaper = assessment.cheaper or ()
    cost, least = sum(assessment.output), sum(cheaper)
    costs = f"{number(least)}, not {number(cost)}"
    if number(least) == number(cost):
        costs = f"{number(cost - least)} less"
    return (
        f"Feasible, but not elicitable: {mix(cheaper, scene.dimensions)} costs {costs}, and its features"
        f" {point(model.features_of(cheaper))} are at least as good as {point(model.features_of(assessment.output))}."
    )


def power_certificate(analysis: SceneAnalysis, team: Team) -> str:
    """Whether any features at all would make these outputs count as something new."""
    power, names = team.power, analysis.scene.dimensions
    if infeasible := [k for k, agent in enumerate(team.agents) if not agent.feasible]:
        who = agent_list(analysis, infeasible)
        outputs = f"output of {who} is" if len(infeasible) == 1 else f"outputs of {who} are"
        return f"No features could make this count, since the {outputs} not feasible."
    if not power.possible:
        return (
            "No features could make these outputs count: every trade between dimensions that is open to the team is"
            " open to some agent too, so features that fault the team would fault that agent."
        )
    if power.direction is None:
        return "The team’s output is not feasible, so it is new under any features that elicit the agents’ outputs."
    wall_count = len(analysis.resolved.walls)
    blocks = [
        f"{name} is stopped by {quoted_walls(analysis, [wall])}"
        if wall < wall_count
        else f"{name} has no {names[wall - wall_count]} to give"
        for name, wall in zip(analysis.scene.agent_names, power.blocking, strict=True)
    ]
    give, get = (mix([max(sign * step, Fraction(0)) for step in power.direction], names) for sign in (-1, 1))
    return (
        f"The team can trade a little at the rate of {give} for {get}, and no agent can: {listed(blocks)}."
        " Features that reward this trade make the team’s output new."
    )


def efficiency_text(assessment: Assessment) -> str:
    if assessment.efficiency is None:
        return "none"
    # An efficiency a hair under 1 must not read as 1.
    text = amount(assessment.efficiency)
    return "just under 1" if text == "1" and not assessment.elicitable else text
