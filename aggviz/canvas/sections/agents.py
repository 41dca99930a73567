"""The agents: what each says, and what it was asked for."""

from functools import partial

from aggviz.canvas.form import Form
from aggviz.canvas.sections.amounts import column_heads, hidden_amounts, typed_amounts
from aggviz.canvas.sections.parts import (
    adder,
    captioned,
    folded,
    in_order,
    number,
    numbers,
    paged,
    section,
    unless_moving,
    words,
)
from aggviz.canvas.verdict import agent_badge
from aggviz.drawing.markup import Markup, joined, tag
from aggviz.scene import edits
from aggviz.scene.resolve import Prompt
from aggviz.scene.scene import Scene
from aggviz.text import some_of

_PINNED = "pinned"
_REWARDS = {
    "linear": "linear: the weighted sum",
    "balanced": "balanced: some of each",
    "weakest": "weakest: the one that lags most",
    _PINNED: "pinned: an output set by hand",
}


def agents(form: Form) -> Markup:
    scene = form.scene
    plus = adder(form, "agents", "Add an agent", partial(edits.add_agent, scene))
    rows = paged(form, "Agents", len(scene.agents), partial(_agent, form), heads=column_heads(scene))
    return section("Agents", "what each one says", plus, rows)


def _agent(form: Form, index: int) -> Markup:
    scene, path = form.scene, f"agents/{index}"
    agent, name, output = scene.agents[index], scene.agent_names[index], form.analysis.outputs[index]

    def store(entries: list[int | float | str]) -> Scene:
        return scene.set(path, {"name": agent.name, "output": entries})

    named = words(form, f"{path}/name", f"Name of agent {index + 1}", agent.name, placeholder=name, title=name)
    if form.view.shows("agents"):
        others = [i for i, owner in enumerate(scene.aggregation.owners or ()) if owner != index]
        said = typed_amounts(form, f"{path}/output", name, output, agent.output, store, unused=others)
    else:
        said = hidden_amounts(form)
    removal = partial(edits.remove_agent, scene, index)
    remover = form.remover("agents", index, f"agent {index + 1}", removal) if len(scene.agents) > 1 else ""
    who = tag("span", agent_badge(index), named, class_="who")
    below = partial(unless_moving, form, partial(_prompt, form, index), class_="prompt") if scene.features else None
    return form.row(path, who, said, remover, lights=f"agent/{index}", class_="amounts", below=below)


def _prompt(form: Form, index: int) -> Markup:
    prompt, labels = form.analysis.resolved.agents[index], form.scene.feature_labels
    summary = "set by hand"
    if isinstance(prompt, Prompt):
        wanted = [f"“{label}”" for label, weight in zip(labels, prompt.weights, strict=True) if weight]
        summary = f"prompted for {some_of(wanted, 3)}"
    return folded(form, f"agents/{index}/prompt", summary, partial(_prompt_fields, index=index))


def _prompt_fields(form: Form, index: int) -> Markup:
    scene, path = form.scene, f"agents/{index}"
    agent, place = scene.agents[index], f"of agent {index + 1}"

    def set_kind(kind: str) -> None:
        if kind == _PINNED:
            edited = edits.pin(scene, index, form.analysis.outputs[index])
        else:
            edited = (form.workspace.unpinned(index) if agent.output else scene).set(f"{path}/reward", kind)
        form.workspace.commit(edited)

    kind = _PINNED if agent.output else agent.reward or "linear"
    fields = [captioned("Reward", form.choice(f"{path}/reward", f"Reward {place}", kind, _REWARDS, set_kind))]
    if not agent.output:
        budget = 1 if agent.budget is None else agent.budget
        fields += [
            captioned("Weights", numbers(form, f"{path}/weights", f"Weights {place}", agent.weights)),
            tag("p", f"for {in_order(scene.feature_labels)}", class_="small"),
            captioned("Budget", number(form, f"{path}/budget", f"Budget {place}", budget)),
        ]
    return joined([*fields, form.faults()])
