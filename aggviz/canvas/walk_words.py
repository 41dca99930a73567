"""The sentence of each step of the walk, in the scene's own names and numbers."""

from aggviz.analysis.doubts import chain_warnings
from aggviz.analysis.naming import wall_text
from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.canvas.walk_phrases import (
    MOST_AMOUNTS,
    amounts,
    dimensions,
    first_that_fits,
    formula,
    name,
    relation,
    the_walls,
    who,
)
from aggviz.coherence.audit import Audit
from aggviz.elicitation.ladder import Team
from aggviz.geometry.exact import Vector
from aggviz.geometry.tolerance import CLOSE_RESIDUAL, DUST, NEGLIGIBLE, NEGLIGIBLE_PLACES
from aggviz.text import counted, listed, number, plural, some_of

_MOST_LISTED = 4
_LONGEST_PAIR = 90
_TOO_CLOSE = "It is too close to call, but as written "


def walls(analysis: SceneAnalysis) -> str:
    count = len(analysis.resolved.walls)
    texts = [formula(wall_text(analysis, wall)) for wall in range(min(count, _MOST_LISTED))]
    start = "Whatever the prompt, the model’s answer must keep to"
    end = "." if analysis.model and analysis.model.cone.corners else ", which leaves only the empty answer."
    if count == 1:
        return f"{start} one limit, the wall {texts[0]}{end}"
    return first_that_fits(
        f"{start} {count} limits, the walls {listed(texts)}{end}" if count <= _MOST_LISTED else "",
        f"{start} {count} limits, or walls, such as {texts[0]}{end}",
    )


def features(analysis: SceneAnalysis) -> str:
    rows, labels = analysis.resolved.features or (), [name(label) for label in analysis.scene.feature_labels]
    start = f"A prompt can reward only {'one score' if len(rows) == 1 else counted(len(rows), 'score')}"
    short = len(rows) <= _MOST_LISTED and all(sum(map(bool, row)) <= MOST_AMOUNTS for row in rows)
    spelt = (f"{label} ({_weighted_sum(analysis, row)})" for label, row in zip(labels, rows, strict=True))
    return first_that_fits(
        f"{start}: {listed(spelt)}." if short else "", f"{start}, made from the answer’s amounts: {some_of(labels)}."
    )


def agents(analysis: SceneAnalysis) -> str:
    count, prompted = len(analysis.outputs), sum(response is not None for response in analysis.responses)
    if analysis.team is None:
        start = "Each agent gives its own numbers" if count > 1 else "There is one agent"
    elif prompted == count:
        start = "Each agent gives the best answer to its prompt" if count > 1 else "The one agent gives its best answer"
    elif prompted:
        start = f"Of the {count} answers, {prompted} {'is' if prompted == 1 else 'are'} the best for a prompt"
        start += f" and {count - prompted} {'is' if count - prompted == 1 else 'are'} set by hand"
    else:
        start = "The answers are set by hand" if count > 1 else "The one agent’s answer is set by hand"
    if any(response and not response.converged for response in analysis.responses):
        start += ", as far as the search got"
    contact = _contact(analysis)
    said = [_said(analysis, k, mark_pinned=0 < prompted < count) for k in range(min(count, _MOST_LISTED))]
    return first_that_fits(
        f"{start}: {'; '.join(said)}{contact}." if count <= _MOST_LISTED else "",
        f"{start}: for example, {said[0]}{contact}." if count > 1 else "",
        f"{start}{contact}.",
    )


def rule(analysis: SceneAnalysis) -> str:
    chosen, count = analysis.resolved.rule, len(analysis.outputs)
    shares = chosen.shares(count)
    if len(set(shares)) == 1 and shares[0] == 1:
        addition = "adds the answers up"
    elif len(set(shares)) == 1 and sum(shares) == 1:
        addition = "averages the answers"
    else:
        weights = f"the {plural('weight', count)} {listed(map(number, shares))}" if count <= MOST_AMOUNTS else "weights"
        addition = f"adds the answers up with {weights}"
    how = {
        "intersection": "keeps only what the agents share, the lowest of each amount (intersection)",
        "maximum": "takes the highest of each amount",
        "median": "takes the middle value of each amount (a median vote)",
        "owner": "takes each amount from the agent in charge of it",
        "addition": addition,
    }
    result = amounts(analysis, dict(enumerate(analysis.team_output)))
    if chosen.name == "point":
        return f"The team’s answer is placed by hand, as by a judge: {result}."
    if count == 1 and analysis.team_output == analysis.outputs[0]:
        return f"With one agent there is nothing to combine, so the team says the same: {result}."
    return f"The team {how[chosen.name]}, which gives {result}."


def mechanism(analysis: SceneAnalysis, team: Team) -> str:
    sentence = first_that_fits(*(_finding(analysis, team, in_full=in_full) for in_full in (True, False)))
    return _opened(sentence, close=analysis.close_call)


def relations(analysis: SceneAnalysis) -> str:
    stated = _stated(analysis)
    start = "Read as probabilities, the numbers must lie between 0 and 1"
    return f"{start} and respect {stated}." if stated else f"{start}."


def fits_as_given(analysis: SceneAnalysis, audit: Audit) -> bool:
    return audit.coherent and not audit.locally_repaired and not _above_one(audit)


def repair(analysis: SceneAnalysis, audit: Audit) -> str:
    # Without features, the step before has named the relations.
    stated = _stated(analysis) if analysis.team or chain_warnings(analysis.scene) else ""
    subject = "read as probabilities, the team’s numbers" if analysis.team else "the team’s numbers"
    close = DUST < audit.residual < CLOSE_RESIDUAL
    if fits_as_given(analysis, audit):
        fit = f"respect {stated}" if stated else "fit together"
        return _opened(f"{subject} already {fit}, so there is nothing to repair.", close=close)
    if _above_one(audit):
        fault = "cannot all be right, since no probability is above 1"
    else:
        fault = f"cannot all be right given {stated}" if stated else "cannot all be right"
    nearest = "the nearest" if audit.is_projection else "the best"
    if not audit.locally_repaired:
        cure = f"the repair moves them to {nearest} that can"
    elif audit.coherent:
        cure = "they fit once each agent repairs its own part"
    else:
        cure = f"each agent repairs its own part, then the team moves on to {nearest} that fit"
    repaired = audit.repaired.round(NEGLIGIBLE_PLACES)
    whole = amounts(analysis, dict(enumerate(repaired)))
    visible = not close and list(map(number, repaired)) != list(map(number, audit.assembled))
    sentence = first_that_fits(
        f"{subject} {fault}; {cure}: {whole}." if visible and len(repaired) <= MOST_AMOUNTS else "",
        f"{subject} {fault}; {cure} ({_largest_move(analysis, audit)}).",
        f"{subject} cannot all be right; {cure} ({_largest_move(analysis, audit)}).",
    )
    return _opened(sentence, close=close and not audit.locally_repaired)


def _opened(sentence: str, *, close: bool) -> str:
    return _TOO_CLOSE + sentence if close else sentence[0].upper() + sentence[1:]


def _weighted_sum(analysis: SceneAnalysis, row: Vector) -> str:
    terms = [(weight, name(text)) for weight, text in zip(row, analysis.scene.dimensions, strict=True) if weight]
    return " + ".join(text if weight == 1 else f"{number(weight)} × {text}" for weight, text in terms)


def _said(analysis: SceneAnalysis, agent: int, *, mark_pinned: bool) -> str:
    values, response = dict(enumerate(analysis.outputs[agent])), analysis.responses[agent]
    speaker, owners = who(analysis, [agent]), analysis.resolved.rule.owners
    if owners and analysis.team is None:
        values = {i: value for i, value in values.items() if owners[i] == agent}
        if not values:
            return f"{speaker} is in charge of nothing"
    verb = "is set to" if mark_pinned and response is None else "says"
    tie = " (the middle of a tie)" if response and len(response.face) > 1 else ""
    return f"{speaker} {verb} {amounts(analysis, values, zeros=analysis.team is None)}{tie}"


def _contact(analysis: SceneAnalysis) -> str:
    """A closing clause on the walls that the agents cross or touch. An empty output touches all, which says nothing."""
    crossed = {k: agent.violated for k, agent in enumerate(analysis.agents) if agent.violated}
    touched = {k: agent.binding for k, agent in enumerate(analysis.agents) if agent.binding and agent.support}
    met = crossed or touched
    if not met:
        return ""
    where = the_walls(analysis, next(iter(met.values()))) if len(set(met.values())) == 1 else "a wall"
    verb = "is" if len(met) == 1 else "are"
    return f"; {who(analysis, list(met))} {verb} {'beyond' if crossed else 'right up against'} {where}"


def _finding(analysis: SceneAnalysis, team: Team, *, in_full: bool) -> str:
    if team.rung == "agent_not_elicitable":
        stuck = [k for k, agent in enumerate(team.agents) if not agent.elicitable]
        return f"no prompt gets what {who(analysis, stuck)} said, so the question of what the team adds does not arise."
    if team.aggregate.violated:
        crossed = the_walls(analysis, team.aggregate.violated)
        return f"this is new, though not necessarily better: the team crosses {crossed}, which no single agent can."
    if not team.aggregate.support:
        return "nothing is new: the team’s answer is empty, and one agent with no budget gives that too."
    if team.rung == "no_mechanism":
        other = who(analysis, team.mechanisms.lacking[:1])
        on_walls = ", crosses no wall and steps off none that this agent touches" if analysis.resolved.walls else ""
        return (
            f"nothing is new: the team uses nothing that {other} leaves out{on_walls}, so one agent could do it alone."
        )
    moves = _moves(analysis, team) if in_full else "differs from each agent in what it uses or the walls it touches"
    if team.rung == "expanding":
        return f"this is new, though not necessarily better: the team {moves}, and no prompt leads one agent there."
    if team.rung == "other_features":
        return (
            f"the team {moves}, yet the right prompt gets the same from one agent: it would be new only if prompts saw"
            " other scores."
        )
    return f"the team {moves}, yet the right prompt gets the same from one agent, so nothing is new."


def _moves(analysis: SceneAnalysis, team: Team) -> str:
    """How the team differs from the agents: by support expansion, by binding set contraction, or by both."""
    added = {k: found for k, found in enumerate(team.mechanisms.new_dimensions) if found}
    released = {k: found for k, found in enumerate(team.mechanisms.released_walls) if found}
    moves = []
    if len(set(added.values())) == 1:
        moves.append(f"uses {dimensions(analysis, added[min(added)])} (left out by {who(analysis, [*added])})")
    elif len(added) == 2:
        each = (f"{dimensions(analysis, found)} (left out by {who(analysis, [k])})" for k, found in added.items())
        moves.append(f"uses {' as well as '.join(each)}")
    elif added:
        moves.append(f"uses amounts that {who(analysis, [*added])} variously left out")
    if len(set(released.values())) == 1:
        moves.append(
            f"steps off {the_walls(analysis, released[min(released)])} that {who(analysis, [*released])} touched"
        )
    elif len(released) == len(team.agents):
        moves.append("steps off at least one of the walls that each agent touched")
    elif released:
        moves.append(f"steps off walls that {who(analysis, [*released])} touched")
    return " and ".join(moves)


def _stated(analysis: SceneAnalysis) -> str:
    """Empty if there are no relations."""
    texts, parsed = analysis.scene.relations or (), analysis.system.relations if analysis.system else ()
    rules = [(stated, text) for stated, text in zip(parsed, texts, strict=True) if stated.kind != "unasked"]
    first = [relation(stated, text) for stated, text in rules[:2]]
    if len(rules) > 2 or (len(rules) == 2 and len("".join(first)) > _LONGEST_PAIR):
        return f"{len(rules)} relations, such as {first[0]}"
    return listed(first)


def _above_one(audit: Audit) -> bool:
    return bool(audit.assembled.max() > 1 + NEGLIGIBLE)


def _largest_move(analysis: SceneAnalysis, audit: Audit) -> str:
    moves = audit.repaired - audit.assembled
    most = int(abs(moves).argmax())
    direction = "raises" if moves[most] > 0 else "lowers"
    return f"the largest change {direction} {dimensions(analysis, [most])} by {number(abs(moves[most]))}"
