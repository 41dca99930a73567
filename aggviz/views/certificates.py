"""Why each answer is right, in sentences that can be checked by arithmetic."""

from aggviz.analysis import Analysis
from aggviz.elicitation.ladder import Team
from aggviz.elicitation.standing import Standing
from aggviz.geometry.exact import dot
from aggviz.scene.resolve import Prompt
from aggviz.views.naming import agent_list, amount, mix, point, quoted_walls
from aggviz.views.text import listed, number


def certificate(analysis: Analysis, standing: Standing) -> str:
    scene, model = analysis.scene, standing.model
    if standing.violated:
        excess = dot(analysis.resolved.rows[standing.violated[0]], standing.output)
        by = f" by {number(excess)}" if len(standing.violated) == 1 else ""
        return f"Not feasible: it breaks {quoted_walls(analysis, standing.violated)}{by}."
    if not standing.support:
        return "Elicitable: any prompt gets the empty output, at budget 0."
    if standing.reward:
        answer, weights = "a best answer to the reward", standing.reward
        for agent, prompt in zip(analysis.agents, analysis.resolved.agents, strict=True):
            if agent is standing and isinstance(prompt, Prompt):
                answer = f"a best answer to its own {prompt.reward} reward, and to the linear reward"
                if prompt.reward == "linear":
                    answer, weights = "a best answer to its own reward,", prompt.weights
        reward = mix(weights, [f"× {name}" for name in scene.feature_labels])
        return f"Elicitable: it is {answer} {reward}, at budget {number(sum(standing.output))}."
    cheaper = standing.cheaper or ()
    cost, least = sum(standing.output), sum(cheaper)
    costs = f"{number(least)}, not {number(cost)}"
    if number(least) == number(cost):
        costs = f"{number(cost - least)} less"
    return (
        f"Feasible, but not elicitable: {mix(cheaper, scene.dimensions)} costs {costs}, and its features"
        f" {point(model.features_of(cheaper))} are at least as good as {point(model.features_of(standing.output))}."
    )


def power_certificate(analysis: Analysis, team: Team) -> str:
    """Whether any features at all would make these outputs count as something new."""
    power, names = team.power, analysis.scene.dimensions
    if infeasible := [k for k, agent in enumerate(team.agents) if not agent.feasible]:
        who = agent_list(analysis, infeasible)
        return f"No features could make this count, since the output of {who} is not feasible."
    if not power.possible:
        return (
            "No features could make these outputs count: every trade between dimensions that is open to the team is"
            " open to some agent too, so features that fault the team would fault that agent."
        )
    if power.direction is None:
        return "The team’s output is not feasible, so it is new under any features that elicit the agents’ outputs."
    rows = len(analysis.resolved.rows)
    blocks = [
        f"{name} is stopped by {quoted_walls(analysis, [wall])}"
        if wall < rows
        else f"{name} has no {names[wall - rows]} to give"
        for name, wall in zip(analysis.scene.agent_names, power.blocking, strict=True)
    ]
    give, get = (mix([max(sign * step, 0 * step) for step in power.direction], names) for sign in (-1, 1))
    return (
        f"The team can trade a little at the rate of {give} for {get}, and no agent can: {listed(blocks)}."
        " Features that reward this trade make the team’s output new."
    )


def efficiency_text(standing: Standing) -> str:
    if standing.efficiency is None:
        return "none"
    # An efficiency a hair under 1 must not read as 1.
    return (
        "just under 1"
        if amount(standing.efficiency) == "1" and not standing.elicitable
        else amount(standing.efficiency)
    )
