"""The findings of a table of estimates: for the page, the report and the command."""

from collections.abc import Sequence
from dataclasses import replace

from aggviz.geometry.tolerance import NEGLIGIBLE
from aggviz.report.findings import Findings, Listing, Section
from aggviz.tables.intervals import Interval, interval_text, intervals_note
from aggviz.team_size.papers import charts, words
from aggviz.team_size.papers.curves import SIZES
from aggviz.team_size.papers.mixtures import Mixture
from aggviz.team_size.papers.results import ModelResults, TeamResults
from aggviz.team_size.papers.rounds import Rounds
from aggviz.team_size.papers.variance import FEWEST_REPEATED, REFERENCE_TEAM
from aggviz.text import counted, number, some_of

MIXING = "Mixing models"
_MOST_SHOWN = 8
_MOST_SENTENCES = 12


def team_findings(
    results: TeamResults, source: str, mixture: Mixture | None, focus: ModelResults | None = None
) -> Findings:
    """Tables cover every model. Sentences and charts cover `focus`, or else the first few."""
    models = list(results.models.values())
    shown = [focus] if focus else models[:_MOST_SHOWN]
    sections = [_team_size(results, models, shown), _shared_error(models, shown), _compression(models, shown)]
    if len(models) > 1:
        sections.append(_mixing(results, mixture))
    if results.rounds:
        sections.append(_rounds(results.rounds))
    if caution := _caution(results):
        sections = [replace(section, sentences=[caution, *section.sentences]) for section in sections]
    return Findings("When a bigger team stops helping", source, words.headline(results), results.warnings, sections)


def _caution(results: TeamResults) -> str:
    thinned = [model.name for model in results.models.values() if model.loss]
    if not (results.loss or thinned):
        return ""
    whose = "here" if results.loss else f"for {some_of(thinned)}"
    return f"The figures {whose} describe only the rows that are left, and may mislead."


def _team_size(results: TeamResults, models: Sequence[ModelResults], shown: Sequence[ModelResults]) -> Section:
    judged = [] if results.loss else [model for model in models if not model.loss]
    gains = Listing(
        "What more agents can buy",
        (
            "Model",
            "Most that can be cut",
            "90% of it at",
            f"Cut by a team of {REFERENCE_TEAM}",
            "The same, if unbiased",
        ),
        [
            (
                model.name,
                _with_caveat(model.curve.possible_gain, percent=True),
                _enough_agents(model),
                _percent(model.curve.gain_of_reference_team),
                _percent(model.curve.unbiased_gain),
            )
            for model in judged
        ],
        "The last column is a yardstick made from these very answers, so it has no interval.",
    )
    errors = Listing(
        f"Error, where a team's answer is the {results.rule} of its members' logarithms",
        ("Model", "One agent", "Team of 5", f"Team of {REFERENCE_TEAM}", "Floor"),
        [
            (
                model.name,
                *(interval_text(model.curve.team[size]) for size in (1, 5, REFERENCE_TEAM)),
                interval_text(model.curve.floor),
            )
            for model in models
        ],
        "From first-round answers, under all conditions. "
        "An error of 0.3 is off by a factor of 2, and an error of 1 by a factor of 10. Each counts for at most 5 "
        f"(MAE@5). {intervals_note('questions')} Drawn teams reuse answers and so understate the gain, for which the "
        "intervals allow.",
    )
    sentences = []
    # A lone model's answer is already the headline.
    if len(models) > 1:
        sentences = [words.about(model, words.model_answer(model)) for model in shown if model.loss or not results.loss]
    if 1 < len(shown) < len(models):
        sentences.append(f"Sentences and charts cover the first {len(shown)} models. The tables cover all.")
    listings = (gains, errors) if judged else (errors,)
    return Section("Team size", sentences, [charts.curve_chart(model) for model in shown], listings)


def _shared_error(models: Sequence[ModelResults], shown: Sequence[ModelResults]) -> Section:
    parts = Listing(
        "The variance split",
        ("Model", "Bias μ", "Shared A", "Noise B", "Floor μ² + A"),
        [(m.name, *map(interval_text, (m.split.bias, m.split.shared, m.split.noise, m.split.floor))) for m in models],
        "A team of N has a mean squared error of μ² + A + B/N.",
    )
    meaning = Listing(
        "What it means for a team",
        ("Model", "Shared fraction ρ", f"{REFERENCE_TEAM} agents are worth", "Most that can be cut"),
        [
            (
                m.name,
                *map(interval_text, (m.split.shared_fraction, m.split.effective_size)),
                _percent(m.split.possible_gain),
            )
            for m in models
        ],
        "This cut is in root mean square error, and allows for each question having only so many answers.",
    )
    chart = charts.split_chart(models)
    sentences = [words.about(model, words.worth(model)) for model in shown]
    return Section("Shared error", sentences, [chart] if chart else [], (meaning, parts))


def _compression(models: Sequence[ModelResults], shown: Sequence[ModelResults]) -> Section:
    rows = [
        (model.name, _with_caveat(model.compression.slope), interval_text(model.compression.crossing))
        for model in models
        if model.compression
    ]
    listing = Listing("Median error against log truth", ("Model", "Slope", "Crosses zero at 10 to the power"), rows)
    return Section(
        "Compression",
        [words.about(model, words.compression_sentence(model)) for model in shown],
        [charts.compression_chart(model, model.compression) for model in shown if model.compression],
        [listing] if rows else [],
    )


def _mixing(results: TeamResults, mixture: Mixture | None) -> Section:
    pairs = [(*pair, _with_caveat(value)) for pair, value in results.alignments.items() if value]
    drawn, listings = [], []
    if mixture:
        drawn.append(charts.mixture_chart(mixture))
    if pairs:
        drawn.append(charts.alignment_chart(results))
        listings.append(Listing("Alignment between models", ("Model", "Other model", "Correlation"), pairs))
    return Section(MIXING, (words.mixture_sentence(mixture), words.alignment_sentence(results)), drawn, listings)


def _rounds(rounds: Rounds) -> Section:
    teams = Listing(
        "Recorded teams",
        ("Condition", "Round", "Team error", "Spread", "Shared A", "Teammates' correlation", "By chance"),
        [
            (
                recorded.condition,
                str(recorded.round),
                *map(interval_text, (recorded.team_error, recorded.spread, recorded.shared, recorded.teammates)),
                _estimate_only(recorded.teammates_by_chance),
            )
            for recorded in rounds.stages
        ],
        "Teammates' correlation is of errors about their question's mean, and needs two teams on a question. "
        f"“By chance” is what members who answer alone would give. {intervals_note('questions')} That of A needs "
        f"{FEWEST_REPEATED} questions with two answers.",
    )
    changes = Listing(
        "Change since the first round, question by question",
        ("Condition", "Round", "Team error", "Shared A"),
        [
            (
                c.later.condition,
                str(c.later.round),
                _with_caveat(c.team_error, percent=True),
                _with_caveat(c.shared),
            )
            for c in rounds.changes
        ],
    )
    contrasts = Listing(
        "One condition minus another, question by question",
        ("Condition", "Minus", "Round", "Team error", "Its change since the first round"),
        [(c.one, c.other, str(c.round), *map(_with_caveat, (c.team_error, c.change))) for c in rounds.contrasts],
    )
    last_changes = {change.first.condition: change for change in rounds.changes}
    sentences = list(map(words.change_sentence, last_changes.values()))[:_MOST_SENTENCES]
    if rounds.contrasts:
        sentences.append(" ".join(map(words.contrast_sentence, rounds.contrasts[:_MOST_SENTENCES])))
    if max(len(last_changes), len(rounds.contrasts)) > _MOST_SENTENCES:
        sentences.append("The tables hold the other comparisons.")
    listings = [listing for listing in (teams, changes, contrasts) if listing.rows]
    return Section("Rounds and conditions", sentences, charts.rounds_charts(rounds), listings)


def _with_caveat(value: Interval | None, *, percent: bool = False) -> str:
    text = interval_text(value, percent=percent)
    if value and not value.resolved:
        text += ", not resolved"
    return text


def _percent(value: Interval | None) -> str:
    return interval_text(value, percent=True)


def _estimate_only(value: Interval | None) -> str:
    return number(round(value.estimate, 3)) if value else "–"


def _enough_agents(model: ModelResults) -> str:
    gain = model.curve.possible_gain
    if gain is None or gain.estimate < NEGLIGIBLE:
        return "–"
    return counted(model.curve.enough, "agent") if model.curve.enough else f"over {SIZES[-1]} agents"
