"""The verdict in plain words, and what a reader must know beside it."""

from typing import NamedTuple

from aggviz.analysis.doubts import amount_above_one, chain_warnings, relation_warnings
from aggviz.analysis.naming import agent_list, quoted_walls, sentence_start
from aggviz.analysis.repair_words import misfit_clause
from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.elicitation.ladder import Rung, Team
from aggviz.geometry.log_optimum import MOST_NEWTON_STEPS
from aggviz.scene.resolve import Prompt
from aggviz.text import listed, plural

RUNG_TITLES: dict[Rung, str] = {
    "agent_not_elicitable": "An agent is out of reach",
    "no_mechanism": "An agent lacks a mechanism",
    "mechanism_only": "A mechanism, but no power",
    "other_features": "New with other features",
    "expanding": "New: no single agent gets there",
}
ASSUMPTION = "The agents are copies of one model, and differ only in prompt and budget."
NEW_IS_NOT_BETTER = "New does not mean better: whether you want this output is your call."


class MechanismNote(NamedTuple):
    plain: str
    term: str
    # For each agent, whether the mechanism holds.
    holds: tuple[bool, ...]
    detail: str


def verdict(analysis: SceneAnalysis) -> str:
    sentence = _rung_sentence(analysis, analysis.team) if analysis.team else _coherence_sentence(analysis)
    if analysis.close_call:
        return (
            f"Too close to call, since rounding could have decided it; as written, {sentence[0].lower()}{sentence[1:]}"
        )
    return sentence


def mechanism_notes(analysis: SceneAnalysis, team: Team) -> list[MechanismNote]:
    found, names = team.mechanisms, analysis.scene.dimensions
    broken = team.aggregate.violated if found.feasibility_expansion else ()
    added = sorted({i for dimensions in found.new_dimensions for i in dimensions})
    released = sorted({wall for walls in found.released_walls for wall in walls})
    return [
        MechanismNote(
            "Crosses a wall",
            "feasibility expansion",
            (found.feasibility_expansion,) * len(team.agents),
            quoted_walls(analysis, broken),
        ),
        MechanismNote(
            "Adds a dimension", "support expansion", found.support_expansion, listed(names[i] for i in added)
        ),
        MechanismNote(
            "Steps off a wall",
            "binding set contraction",
            found.binding_set_contraction,
            quoted_walls(analysis, released),
        ),
    ]


def removal_sentence(analysis: SceneAnalysis) -> str:
    """Empty with fewer than three agents."""
    if len(analysis.agents) < 3:
        return ""
    spare = analysis.removable
    if not spare:
        return "No agent could be removed without changing this verdict."
    if len(spare) == len(analysis.agents):
        return "Any one agent could be removed without changing this verdict."
    who = agent_list(analysis, spare) if len(spare) == 1 else f"Any one of {agent_list(analysis, spare)}"
    return f"{sentence_start(who)} could be removed without changing this verdict."


def repair_sentence(analysis: SceneAnalysis) -> str:
    """Whether making the probabilities fit undoes what was new. Empty without features or relations."""
    repair = analysis.repair
    if repair is None:
        return ""
    if repair is analysis.aggregate:
        return "Read as probabilities, the team’s amounts already fit together, so the repair changes nothing."
    if repair.elicitable:
        outcome = "so the repair undoes what was new" if analysis.expanding else "so it is nothing new"
        return f"One agent could produce the repaired point, {outcome}."
    state = "within the walls, but" if repair.feasible else "beyond a wall, and"
    outcome = "it is still new after the repair" if analysis.expanding else "the repair itself makes something new"
    if analysis.rung == "agent_not_elicitable":
        outcome = "no single agent could stand in for it"
    return f"The repaired point is {state} no prompt gets it, so {outcome}."


def warnings(analysis: SceneAnalysis) -> list[str]:
    return [*relation_warnings(analysis), *_model_warnings(analysis)]


def _model_warnings(analysis: SceneAnalysis) -> list[str]:
    scene, model = analysis.scene, analysis.model
    if model is None:
        return ["Without features, the constraints are not used."] if scene.constraints else []
    if not model.cone.corners:
        return ["The constraints allow only the empty output, so every feature is dead and prompted agents output 0."]
    notes = [
        f"No feasible output moves “{name}”, so it is left out of rewards and efficiency."
        for j, name in enumerate(scene.feature_labels)
        if j not in model.live
    ]
    for name, agent in zip(scene.agent_names, analysis.resolved.agents, strict=True):
        if isinstance(agent, Prompt) and not any(agent.weights[j] for j in model.live):
            notes.append(f"{sentence_start(name)} is rewarded only for features that cannot move, so it outputs 0.")
    for name, response in zip(scene.agent_names, analysis.responses, strict=True):
        if response and not response.converged:
            notes.append(
                f"The search for the best answer of {name} did not settle in {MOST_NEWTON_STEPS:,} steps, so its"
                " output may be wrong. Use weights and features of more similar size."
            )
    return notes


def _rung_sentence(analysis: SceneAnalysis, team: Team) -> str:
    match team.rung:
        case "expanding" if team.aggregate.violated:
            walls = quoted_walls(analysis, team.aggregate.violated[:1])
            return f"The team reaches what no single agent can: its output is beyond the wall {walls}."
        case "expanding":
            return (
                "The team reaches what no single agent can: this mix is allowed, but no prompt leads one agent to it."
            )
        case "other_features":
            return (
                "The right prompt gets this from one agent, but with other features the team would add something new."
            )
        case "mechanism_only":
            return "The right prompt gets this from one agent: a mechanism is at work, but no features make it count."
        case "no_mechanism":
            lacking = agent_list(analysis, team.mechanisms.lacking)
            if not team.aggregate.support:
                return f"The team adds nothing new: its output is empty, and no mechanism holds for {lacking}."
            return f"The team adds nothing new: no mechanism holds for {lacking}, so one agent could do this alone."
        case "agent_not_elicitable":
            stuck = [k for k, agent in enumerate(team.agents) if not agent.elicitable]
            outputs = f"{plural('output', len(stuck))} of {agent_list(analysis, stuck)}"
            return f"No prompt gets the pinned {outputs}, so the question of what the team adds does not arise."


def _coherence_sentence(analysis: SceneAnalysis) -> str:
    audit = analysis.coherence
    if audit is None:
        return "There is nothing to judge yet: add features to ask what the team adds, or relations to check coherence."
    if not audit.coherent:
        when = "even after each agent’s local repair, " if audit.locally_repaired else ""
        return f"These probabilities cannot all be right: {when}{misfit_clause(audit)}."
    if amount_above_one(analysis):
        return "These amounts cannot all be right as probabilities, since no probability is above 1."
    if audit.locally_repaired:
        return "As given, these probabilities cannot all be right. They fit only after each agent’s local repair."
    if chain_warnings(analysis.scene):
        return "These probabilities fit the relations as written, but a chain of arrows may not say what you meant."
    return "These probabilities fit together: no bettor can win for sure against them."
