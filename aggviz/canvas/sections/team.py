"""The rule that combines the agents, and the team's output."""

from functools import partial
from typing import Any

from aggviz.analysis.naming import RULES
from aggviz.canvas.form import Form
from aggviz.canvas.sections.amounts import hidden_amounts, typed_amounts
from aggviz.canvas.sections.parts import captioned, numbers, paged, unless_moving
from aggviz.drawing.markup import Markup, joined, tag
from aggviz.scene import edits
from aggviz.scene.scene import Scene


def team(form: Form) -> Markup:
    scene = form.scene

    def place(entries: list[int | float | str]) -> Scene:
        return scene.set("aggregation", {"rule": "point", "point": entries})

    rule = unless_moving(form, partial(_rule, form))
    if form.view.shows("aggregate"):
        output, written = form.analysis.team_output, scene.aggregation.point
        said = typed_amounts(form, "aggregation/point", "Team", output, written, place)
    else:
        said = hidden_amounts(form)
    who = tag("span", tag("span", "★", class_="star", aria_hidden="true"), tag("b", "team"), class_="who")
    return tag("section", rule, form.row("team", who, said, lights="team", class_="amounts result"), data_row="Team")


def _rule(form: Form) -> Markup:
    scene, written = form.scene, form.scene.aggregation

    def set_rule(rule: Any) -> None:
        form.workspace.commit(edits.set_rule(scene, rule, form.analysis.team_output))

    menu = form.choice("aggregation/rule", "Rule", written.rule, {name: name for name in RULES}, set_rule)
    rows = [
        form.row("aggregation/rule", tag("h2", "Combined by"), menu, lights="team"),
        tag("p", RULES[written.rule], class_="small"),
    ]
    if written.rule == "addition":
        hint = f"1/{len(scene.agents)} each"
        weights = numbers(form, "aggregation/weights", "Weights of the agents", written.weights, if_empty=hint)
        rows.append(form.row("aggregation/weights", captioned("Weights", weights)))
    if written.owners:
        rows.append(paged(form, "Owners", len(written.owners), partial(_owner, form, written.owners)))
    return joined(rows)


def _owner(form: Form, owners: tuple[int, ...], index: int) -> Markup:
    scene, path = form.scene, f"aggregation/owners/{index}"
    name = scene.dimensions[index]
    # An agent is chosen by its lasting name, since another may be removed meanwhile.
    keys = [form.state.rows.key(f"agents/{k}") for k in range(len(scene.agents))]
    names = {
        key: f"{k + 1}. {agent.name}" if agent.name else f"agent {k + 1}"
        for k, (key, agent) in enumerate(zip(keys, scene.agents, strict=True))
    }

    def choose(key: str) -> None:
        form.workspace.commit(scene.set(path, keys.index(key)))

    menu = form.choice(path, f"Owner of {name}", keys[owners[index]], names, choose)
    return form.row(path, tag("span", name, title=name, class_="owned"), "from", menu, class_="line owner")
