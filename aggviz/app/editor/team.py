"""Typing the team: its agents, its rule and its goal."""

from functools import partial
from typing import get_args

from aggviz.analysis.naming import RULES
from aggviz.app.editor.widgets import ADD, HIDDEN, heading, in_order, one_row, paged
from aggviz.app.fields import Fields
from aggviz.app.markdown import markdown_text
from aggviz.canvas.workspace import Workspace
from aggviz.elicitation.response import Reward
from aggviz.scene import edits
from aggviz.scene.scene import Scene

_REWARDS = (
    "Linear adds up the weighted features. Balanced wants some of each. Weakest counts only the feature that lags most."
    " Pinned fixes the output."
)


def agents(fields: Fields) -> None:
    scene = fields.scene
    weights = f"Weights are for {in_order(scene.feature_labels)}. " if scene.features else ""
    heading("Agents", f"{weights}An output lists {in_order(scene.dimensions)}.")
    for index in paged(len(scene.agents), "agent"):
        agent, path = scene.agents[index], f"agents/{index}"
        with one_row("bottom"):
            fields.words(
                f"{path}/name", f"Name of agent {index + 1}", agent.name, placeholder=f"agent {index + 1}", width=130
            )
            if scene.features:
                kinds = {kind: kind for kind in (*get_args(Reward), "pinned")}
                reward = agent.reward or "linear"
                kind = "pinned" if agent.output else reward
                edit = partial(_set_kind, fields.workspace, index)
                fields.choice(f"{path}/reward", f"Reward {index + 1}", kind, kinds, edit, width=125, help=_REWARDS)
            if agent.output:
                fields.numbers(f"{path}/output", f"Output {index + 1}", agent.output)
            else:
                fields.numbers(f"{path}/weights", f"Weights {index + 1}", agent.weights)
                fields.number(
                    f"{path}/budget", f"Budget {index + 1}", 1 if agent.budget is None else agent.budget, width=80
                )
            fields.remove(path, "this agent", partial(edits.remove_agent, index=index), allowed=len(scene.agents) > 1)
        fields.show_faults()
    fields.button("add/agents", "Agent", edits.add_agent, **ADD)
    fields.show_faults()


def rule(fields: Fields) -> None:
    scene, output = fields.scene, fields.workspace.analysis.team_output
    written = scene.aggregation
    heading("Rule", "How the agents’ outputs become the team’s.")
    names = {name: f"{name}: {meaning}" for name, meaning in RULES.items()}
    fields.choice("aggregation/rule", "Rule", written.rule, names, partial(edits.set_rule, aggregate=output), **HIDDEN)
    if written.rule == "addition":
        hint = f"1/{len(scene.agents)} each"
        fields.numbers("aggregation/weights", "Weight of each agent", written.weights, optional=True, placeholder=hint)
    if written.rule == "point":
        fields.numbers("aggregation/point", "The team’s output", written.point)
    if written.owners:
        owners = {
            k: f"{k + 1}. {agent.name}" if agent.name else f"agent {k + 1}" for k, agent in enumerate(scene.agents)
        }
        with one_row():
            for index in paged(len(written.owners), "owner"):
                path, label = f"aggregation/owners/{index}", f"Owner of {markdown_text(scene.dimensions[index])}"
                fields.choice(path, label, written.owners[index], owners, partial(_set, path), width=190)
    fields.show_faults()


def goal(fields: Fields) -> None:
    heading("Goal", "Optional: the output that you want, to measure the team against.")
    fields.numbers(
        "goal", "Goal", fields.scene.goal, optional=True, placeholder=in_order(fields.scene.dimensions), **HIDDEN
    )
    fields.show_faults()


def _set_kind(workspace: Workspace, index: int, scene: Scene, kind: str) -> Scene:
    assessment = workspace.analysis.agents[index]
    if kind == "pinned":
        return edits.pin(scene, index, assessment.output)
    if scene.agents[index].output:
        scene = workspace.unpinned(index)
    return scene.set(f"agents/{index}/reward", kind)


def _set(path: str, scene: Scene, value: object) -> Scene:
    return scene.set(path, value)
