"""Sentences about a table of estimates. Each follows the data, and claims nothing that its interval does not."""

import math
from operator import neg

from aggviz.geometry.tolerance import NEGLIGIBLE
from aggviz.tables.intervals import FEWEST_UNITS, Interval, interval_text
from aggviz.team_size.answers import EVERYONE
from aggviz.team_size.losses import MOST_LOST, Loss
from aggviz.team_size.papers.curves import SIZES
from aggviz.team_size.papers.mixtures import Mixture
from aggviz.team_size.papers.results import ModelResults, TeamResults
from aggviz.team_size.papers.rounds import Change, Contrast
from aggviz.team_size.papers.variance import REFERENCE_TEAM
from aggviz.text import counted, listed, number, percent_text, some_of

# The variance split's gain is mentioned when it exceeds what drawn teams can reach by this much.
_UNDERSTATED = 0.1
_MOST_EXCUSED = 2


def headline(results: TeamResults) -> str:
    """How much more agents can still buy, and the team size that gets 90% of that. Or why the table cannot say."""
    sound = [model for model in results.models.values() if not model.loss]
    thinned = [model for model in results.models.values() if model.loss]
    if results.loss:
        text = _no_verdict(results.loss)
        if sound and (worst := [*(model.name for model in thinned), *results.absent]):
            text += f" The loss falls most on {some_of(worst)}."
        return text
    sentences = [_gains(sound, among_others=bool(thinned or results.absent))] if sound else []
    sentences += [about(model, model_answer(model)) for model in thinned[:_MOST_EXCUSED]]
    if rest := [model.name for model in thinned[_MOST_EXCUSED:]]:
        sentences.append(f"Too many rows are also lost for {some_of(rest)}.")
    if results.absent:
        sentences.append(f"There is no usable first-round answer from {some_of(results.absent)}.")
    return " ".join(sentences)


def _no_verdict(loss: Loss) -> str:
    return f"There is no verdict: {loss}. Past {MOST_LOST:.0%}, the rows that are left may mislead."


def _gains(models: list[ModelResults], *, among_others: bool) -> str:
    by_name = {model.name: model for model in models}
    if len(models) == 1:
        return about(models[0], model_answer(models[0])) if among_others else model_answer(models[0])
    helped = sorted((_resolved_gain(model), model.name) for model in models if _resolved_gain(model))
    others = [model for model in models if not _resolved_gain(model)]
    if not helped:
        if all(model.split.noise is None for model in models):
            return model_answer(models[0])
        whose = some_of(list(by_name)) if among_others else "any model here"
        return f"More agents are not shown to cut the error of {whose}: the gain is not resolved, or is none."
    (least, worst), (most, best) = helped[0], helped[-1]
    if len(helped) == 1:
        text = about(by_name[best], model_answer(by_name[best]))
    else:
        text = (
            f"Depending on the model, more agents can still cut the error by between {percent_text(least)} ({worst}) "
            f"and {percent_text(most)} ({best}). " + _enough([by_name[name].curve.enough for _, name in helped])
        )
        if any(_understated(by_name[name]) for _, name in helped):
            text += " With so few answers a question, the true gains may be well above these."
    if others:
        names = listed(model.name for model in others) if len(others) < 4 else f"{len(others)} other models"
        text += f" For {names}, the gain is not resolved, or is none."
    return text


def about(model: ModelResults, sentence: str) -> str:
    return sentence if model.name == EVERYONE else f"For {model.name}, {sentence[0].lower()}{sentence[1:]}"


def model_answer(model: ModelResults) -> str:
    gain = model.curve.possible_gain
    if model.loss:
        return _no_verdict(model.loss)
    if model.split.noise is None:
        return "What more agents can buy is not resolved: no question has two answers from one model. Ask each again."
    if gain is None:
        return "Every answer is exactly right, so more agents have nothing left to buy."
    if model.split.noise.estimate == 0 and abs(gain.estimate) < NEGLIGIBLE:
        return "More agents buy nothing here: the answers to each question are identical, so one agent is enough."
    if not gain.resolved:
        text = f"What more agents can buy is not resolved: {_doubt(gain, len(model.answers.questions))}."
        if gain.estimate < -NEGLIGIBLE:
            return f"{text} A very large team seems to raise the error, by {_size_of(gain)}."
        text += f" On these questions, they would cut the error by {_share(gain)}."
        return f"{text} {_enough([model.curve.enough])}" if gain.estimate > NEGLIGIBLE else text
    if gain.estimate < 0:
        return f"More agents make things worse here: a very large team raises the error by {_size_of(gain)}."
    cut = _share(gain).replace("(", "(95% interval: ")
    text = f"More agents can still cut the error by {cut}. {_enough([model.curve.enough])}"
    if _understated(model):
        text += (
            f" With only {counted(model.usual_answers, 'answer')} a question this is likely too low: "
            f"the variance split suggests {_share(model.split.possible_gain)}."
        )
    return text


def worth(model: ModelResults) -> str:
    split = model.split
    if split.shared_fraction is None or split.effective_size is None:
        if split.noise is None:
            return "Shared error cannot be told from noise without two answers to some question."
        if split.shared is None:
            return "Shared error cannot be told from bias with only one question."
        return "All answers have the same error, so there is no variation to split."
    caveat = "" if split.shared_fraction.ends else " These figures have no interval, and may be far off."
    return (
        f"All who answer a question share {_share(split.shared_fraction)} of the variation in error, and no team "
        f"averages that out. So {REFERENCE_TEAM} agents are worth {interval_text(split.effective_size)} "
        f"with independent errors.{caveat}"
    )


def compression_sentence(model: ModelResults) -> str:
    line = model.compression
    if line is None:
        return "Compression needs at least three questions, with truths of different sizes."
    slope = f"the slope is {interval_text(line.slope)}"
    if not line.slope.resolved or line.crossing is None:
        return f"Whether error depends on the size of the truth is not resolved: {slope}."
    if not line.log_truths.min() <= line.crossing.estimate <= line.log_truths.max():
        trend = "lower" if line.slope.estimate < 0 else "higher"
        return (
            f"Estimates run {trend} against the truth as it grows: {slope}. The line crosses zero beyond these truths."
        )
    if line.slope.estimate < 0:
        pattern = "Small quantities are overestimated and large ones underestimated"
    else:
        pattern = "Small quantities are underestimated and large ones overestimated"
    crossing = float(f"{10**line.crossing.estimate:.2g}")
    return f"{pattern}: {slope}. The line crosses zero at a truth of about {number(crossing)}."


def alignment_sentence(results: TeamResults) -> str:
    known = sorted((found.estimate, pair, found) for pair, found in results.alignments.items() if found)
    if not known:
        return "No two models share three questions on which their errors vary, so their alignment is unknown."
    together = sum(found.resolved and found.estimate > 0 for *_, found in known)
    _, (first, second), closest = known[-1]
    pair, value = f"{first} and {second}", interval_text(closest)
    if len(known) == 1:
        caveat = "" if closest.resolved else ", which is not resolved"
        return f"The errors of {pair} correlate at {value}{caveat}."
    return (
        f"Of {len(known)} pairs of models, {together} {'is' if together == 1 else 'are'} shown to err in the same "
        "direction on the same questions. "
        f"The most alike are {pair}, with a correlation of {value}."
    )


def mixture_sentence(mixture: Mixture | None) -> str:
    if mixture is None:
        return "A mixed team needs two or more models that answered the same questions."
    return (
        f"A team with one answer from each of {len(mixture.own)} models is compared with teams of {len(mixture.own)} "
        f"copies, on the {counted(mixture.questions, 'question')} that all answered. "
        f"Against their average, {_comparison(mixture.against_mean)}. "
        f"Against the best of them, {_comparison(mixture.against_best)}."
    )


def change_sentence(change: Change) -> str:
    first, later = change.first, change.later
    start = "From" if first.condition == EVERYONE else f"Under “{first.condition}”, from"
    return (
        f"{start} round {first.round} to round {later.round}, {_comparison(change.team_error)}. "
        f"The spread within a team goes from {number(first.spread.estimate)} to {number(later.spread.estimate)}."
    )


def contrast_sentence(contrast: Contrast) -> str:
    """By how much each improved where there are two rounds, since conditions may start from different errors."""
    difference = contrast.change or contrast.team_error
    pair = f"“{contrast.one}” and “{contrast.other}”"
    if difference is None:
        return f"{pair} share no question, so they cannot be compared."
    if not difference.resolved:
        return f"The difference between {pair} is not resolved."
    if difference.estimate < 0:
        better, worse = contrast.one, contrast.other
    else:
        better, worse = contrast.other, contrast.one
    if contrast.change:
        return f"Over the rounds, “{better}” gains more accuracy than “{worse}”."
    return f"In round {contrast.round}, the error is lower under “{better}” than under “{worse}”."


def _doubt(gain: Interval, questions: int) -> str:
    if gain.ends:
        return "its interval covers zero"
    if questions < FEWEST_UNITS:
        return f"there are too few questions for an interval, which needs {FEWEST_UNITS}"
    return "the cut is the same on nearly every question, which gives no interval"


def _comparison(change: Interval | None) -> str:
    if change is None:
        return "the errors cannot be compared"
    if not change.resolved:
        return f"the change in error is not resolved, at {_share(change)}"
    return f"the error is {'lower' if change.estimate < 0 else 'higher'} by {_size_of(change)}"


def _enough(sizes: list[int | None]) -> str:
    """The range of team sizes that are enough. None stands for a size beyond the largest that was tried."""
    known = [size for size in sizes if size is not None]
    beyond = f"more than {SIZES[-1]}"
    if not known:
        span = beyond
    elif None in sizes:
        span = f"about {min(known)} to {beyond}"
    elif min(known) == max(known):
        span = f"about {min(known)}"
    else:
        span = f"about {min(known)} to {max(known)}"
    return f"A team of {span} gets 90% of that."


def _resolved_gain(model: ModelResults) -> float:
    gain = model.curve.possible_gain
    return max(gain.estimate, 0) if gain and gain.resolved else 0


def _understated(model: ModelResults) -> bool:
    """Drawn teams cannot beat the mean of a question's n answers, which still holds B/n of the noise."""
    floor, noise, gain = model.split.floor, model.split.noise, model.split.possible_gain
    if not (floor and noise and gain):
        return False
    reachable = (floor.estimate + noise.estimate / model.usual_answers) / (floor.estimate + noise.estimate)
    return gain.estimate - (1 - math.sqrt(reachable)) > _UNDERSTATED


def _share(interval: Interval | None) -> str:
    return interval_text(interval, percent=True)


def _size_of(change: Interval) -> str:
    return _share(change.mapped(neg) if change.estimate < 0 else change)
