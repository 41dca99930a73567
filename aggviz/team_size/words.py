"""The decision, for the person who pays. Every sentence names the team that it is measured against."""

from operator import neg

from aggviz.tables.intervals import FEWEST_UNITS, Interval
from aggviz.team_size.answers import EVERYONE, about
from aggviz.team_size.decision import better
from aggviz.team_size.decision.choice import Choice
from aggviz.team_size.decision.paired import is_gain
from aggviz.team_size.decision.team import ModelTeams
from aggviz.team_size.decision.units import UNITS, Units
from aggviz.team_size.results import TeamResults
from aggviz.team_size.votes.ballots import RIGHT
from aggviz.text import counted, listed, number, some_of

_MOST_EXCUSED = 2


def headline(results: TeamResults, choice: Choice) -> list[str]:
    """The gain between the two sizes, then its cost. Or why the table cannot say. The first sentence stands alone."""
    thinned = sorted((team for team in results.teams.values() if team.loss), key=lambda team: team.name)
    absent = sorted(results.answers.absent)
    if loss := results.answers.loss:
        worst = [*(team.name for team in thinned), *absent]
        is_uneven = worst and len(thinned) < len(results.teams)
        return [loss.verdict, f"The loss falls most on {some_of(worst)}."] if is_uneven else [loss.verdict]
    sentences = [] if choice.team.loss else _decision(choice, len(results.teams) - len(thinned))
    thinned.sort(key=lambda team: team is not choice.team)
    sentences += [about(team.name, team.loss.verdict) for team in thinned[:_MOST_EXCUSED] if team.loss]
    if rest := [team.name for team in thinned[_MOST_EXCUSED:]]:
        sentences.append(f"Too many rows are also lost for {some_of(rest)}.")
    if absent:
        sentences.append(f"There is no usable first-round answer from {some_of(absent)}.")
    return sentences


def has_no_right_vote(team: ModelTeams) -> bool:
    return team.scoring.kind == "vote" and not (team.answers.errors == RIGHT).any()


def _decision(choice: Choice, models: int) -> list[str]:
    team, gain = choice.team, choice.gain
    questions = len(team.answers.questions)
    if has_no_right_vote(team):
        sentences = [
            "There is no verdict: not one answer equals its question's truth.",
            "If the answers stand inside longer texts, give a pattern that picks them out.",
        ]
    elif gain is None:
        few = f", on only {counted(questions, 'question')}" if questions < FEWEST_UNITS else ""
        sentences = [
            f"What going {_step(choice)} would gain cannot be told, since {_logged(team)}{few}.",
            _to_log(choice),
        ]
    elif choice.now == choice.then:
        sentences = [
            f"A team of {choice.now:,} {_level(team, choice.now)}.",
            "Propose another size to compare with it.",
        ]
    elif gain.estimate == 0 and gain.ends is None:
        sentences = [
            f"Going {_step(choice)} changes nothing on the {counted(questions, 'logged question')}.",
            f"A team of either size {_level(team, choice.now)}.",
            *_doubts(choice, gain),
            _cost(choice, gain),
        ]
    else:
        sentences = [_gain(choice, gain), _levels(choice), *_doubts(choice, gain), _cost(choice, gain)]
    if models > 1 and not choice.is_named:
        sentences.append(f"No model was named as today's, so {team.name} was chosen from the {models}.")
    return [about(team.name, sentences[0]), *sentences[1:]]


def _step(choice: Choice) -> str:
    return f"from {counted(choice.now, 'agent')} to {choice.then:,}"


def _logged(team: ModelTeams) -> str:
    return f"the log has {counted(team.logged, 'answer')} a question"


def _to_log(choice: Choice) -> str:
    return f"Log {choice.larger:,} answers a question to measure it."


def _level(team: ModelTeams, size: int) -> str:
    units = _units(team)
    return units.level.format(number(units.shown(team.error(size))))


def _levels(choice: Choice) -> str:
    team, units = choice.team, _units(choice.team)
    before, after = units.pair(team.error(choice.now), team.error(choice.then))
    return (
        f"A team of {choice.now:,} {units.level.format(before)}, "
        f"and a team of {choice.then:,} {units.other_level.format(after)}."
    )


def _gain(choice: Choice, gain: Interval) -> str:
    change = _units(choice.team).gain_text(gain)
    if gain.resolved:
        return f"Going {_step(choice)} gives {change}."
    effect = "help" if choice.then > choice.now else "hurt"
    return f"Going {_step(choice)} is not shown to {effect}: it seems to give {change}."


def _doubts(choice: Choice, gain: Interval) -> list[str]:
    team, doubts = choice.team, []
    if choice.is_extrapolated(team):
        doubts.append(f"This is an extrapolation, since {_logged(team)}.")
        if not gain.resolved:
            doubts.append(_to_log(choice))
    if len(team.answers.questions) < FEWEST_UNITS:
        doubts.append(f"A range needs {FEWEST_UNITS} questions, so this may be chance.")
    elif gain.ends is None and gain.estimate:
        doubts.append("Too few questions differ from the rest to give a range.")
    return doubts


def _cost(choice: Choice, gain: Interval) -> str:
    units, is_saving = _units(choice.team), choice.then < choice.now
    per_answer = choice.price_of(choice.team) or 0
    extra = abs(choice.then - choice.now) * per_answer

    def price(gain: float) -> str:
        amount = float(f"{units.cost_of_gain(extra, gain):.2g}")
        return choice.prices.text(amount) if choice.is_priced else number(amount)

    text = f"team of {choice.then:,} {_bill(choice, -extra if is_saving else extra)} than a team of {choice.now:,}"
    text = f"At {choice.prices.text(per_answer)} an answer, a {text}" if choice.is_priced else f"A {text}"
    bought = gain.mapped(neg) if is_saving else gain
    change = "loss" if is_saving else "gain"
    if bought.estimate <= 0:
        return f"{text}, with no {change} in sight."
    each = price(bought.estimate) + ("" if choice.is_priced else " answers")
    text += f": about {each} for {units.one_gain(is_given_up=is_saving)}"
    if bought.ends is None:
        return f"{text}."
    low, high = bought.ends
    if is_gain(bought):
        return f"{text} ({price(high)} to {price(low)})."
    return f"{text} (at least {price(high)}, and there may be no {change})."


def _bill(choice: Choice, extra: float) -> str:
    """`costs $30 more per thousand questions`, from the extra cost of one question."""
    amount = 1000 * abs(extra)
    if choice.is_priced:
        return f"costs {choice.prices.text(amount)} {'more' if extra > 0 else 'less'} per thousand questions"
    return f"takes {amount:,.0f} {'more' if extra > 0 else 'fewer'} answers per thousand questions"


def alternatives(results: TeamResults, choice: Choice) -> list[str]:
    """What would do better."""
    team = choice.team
    rivals = better.rivals_of(choice, list(results.teams.values()))
    sentences = [_smaller(choice)]
    if rivals:
        other, mixed = better.other_model(choice, rivals), better.mixture(choice, rivals)
        cheaper = better.cheaper_model(choice, rivals)
        sentences += [
            _cheaper(cheaper, choice) if cheaper and not (other and other.lineup == cheaper.lineup) else "",
            _rival("Another model", other, choice),
            _rival("A mixture", mixed, choice),
            "" if cheaper or other or mixed else _no_rival(choice, rivals),
            _outclassed(better.outclassed([team, *rivals])),
        ]
    if results.kind == "vote":
        sentences.append(_judge(choice))
    nothing = f"This log shows nothing that does better than {_agents(team, choice.larger)}, or as well with far fewer."
    return list(filter(None, sentences)) or [nothing if choice.gain else "This log has too few answers to tell."]


def _smaller(choice: Choice) -> str:
    found = better.smaller_team(choice)
    if found is None:
        return ""
    size, most_lost = found
    agents = _agents(choice.team, size)
    if most_lost <= 0:
        return f"A smaller team: a team of {choice.larger:,} does no better than {agents}."
    units = _units(choice.team)
    return (
        f"A smaller team: {agents} would be nearly as good as {choice.larger:,}, "
        f"and at worst give {units.change.format(units.signed(-most_lost))}."
    )


def _rival(title: str, rival: better.Rival | None, choice: Choice) -> str:
    if rival is None:
        return ""
    lineup = listed(_agents(team, size) for team, size in rival.lineup)
    terms = "at no more cost" if choice.is_priced else "with no more answers"
    gain = _units(choice.team).gain_text(rival.gain)
    return f"{title}: in place of {_baseline(choice)}, and {terms}, {lineup} would give {gain}."


def _cheaper(rival: better.Rival, choice: Choice) -> str:
    ((team, size),) = rival.lineup
    bill = _bill(choice, choice.cost_of(team, size) - choice.cost_of(choice.team, better.baseline_size(choice)))
    gives = "gives" if rival.gain.resolved else "seems to give"
    gain = _units(team).gain_text(rival.gain)
    return f"A cheaper model: against {_baseline(choice)}, using {_agents(team, size)} {bill}, and {gives} {gain}."


def _baseline(choice: Choice) -> str:
    size = better.baseline_size(choice)
    return _agents(choice.team, size) + " (as many as were logged)" * (size < choice.larger)


def _no_rival(choice: Choice, rivals: list[ModelTeams]) -> str:
    if not any(map(choice.price_of, rivals)):
        return "Give the other models' prices to compare them at the same cost."
    terms = "at the same cost" if choice.is_priced else "with the same number of answers"
    return f"No other model or mixture is shown to beat {_baseline(choice)} {terms}."


def _outclassed(found: better.Outclassed | None) -> str:
    if found is None:
        return ""
    beaten = [f"any number of {some_of([team.name for team in found.always])}"] if found.always else []
    if found.so_far:
        most = min(team.sizes[-1] for team in found.so_far)
        beaten.append(f"any team of up to {most} of {some_of([team.name for team in found.so_far])}")
    beyond = " Beyond the logged answers, that is an extrapolation." * bool(found.always)
    return f"One agent of {found.winner.name} beats {', and '.join(beaten)}.{beyond}"


def _judge(choice: Choice) -> str:
    team, units = choice.team, UNITS["vote"]
    size = min(choice.now if choice.now > 1 else choice.then, team.sizes[-1])
    judged, voted = (units.amount(error) for error in (better.judged_error(team, size), team.error(size)))
    if judged == voted:
        return ""
    return (
        f"A judge: one that always picked a right answer from among {_agents(team, size)} would leave {judged} wrong "
        f"answers per thousand, where their vote leaves {voted}. No real judge is that good."
    )


def _agents(team: ModelTeams, size: int) -> str:
    return counted(size, "agent") + f" of {team.name}" * (team.name != EVERYONE)


def _units(team: ModelTeams) -> Units:
    return UNITS[team.scoring.kind]
