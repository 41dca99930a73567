"""The findings of a table of answers: the decision, then what lies behind it."""

from dataclasses import replace

from aggviz.report.findings import Findings, Illustration, Listing, Section
from aggviz.tables.intervals import intervals_note
from aggviz.team_size import words
from aggviz.team_size.answers import about
from aggviz.team_size.decision.better import rivals_of
from aggviz.team_size.decision.chart import cost_chart
from aggviz.team_size.decision.choice import Choice
from aggviz.team_size.decision.team import ModelTeams
from aggviz.team_size.decision.units import UNITS
from aggviz.team_size.papers.findings import paper_sections
from aggviz.team_size.papers.mixtures import Mixture
from aggviz.team_size.results import TeamResults
from aggviz.team_size.triangle.drawing import triangle_caption, triangle_svg
from aggviz.team_size.triangle.questions import VotedQuestions
from aggviz.text import counted, number

TITLE = "Is a bigger team worth it?"
_LISTED_SIZES = (1, 2, 3, 5, 10, 20, 40, 100)


def team_findings(results: TeamResults, choice: Choice, source: str, mixture: Mixture | None = None) -> Findings:
    """`mixture` stands in place of the papers' own, which holds every model."""
    sections = [Section("The figures", listings=figure_listings(results, choice))]
    if has_triangle(choice):
        questions = VotedQuestions(results.answers, choice.team)
        size = min(choice.then, choice.team.sizes[-1])
        triangle = Illustration(triangle_svg(questions, size), triangle_caption(questions, size))
        sections.append(replace(votes_section(questions), pictures=[triangle]))
    if results.papers:
        sections += paper_sections(results.papers, mixture or results.papers.mixture)
    headline, *detail = words.headline(results, choice)
    return Findings(
        TITLE, source, headline, results.warnings, sections, detail=" ".join(detail), brief=brief(results, choice)
    )


def has_triangle(choice: Choice) -> bool:
    """With no right vote at all, the answers are more likely misread than wrong."""
    return choice.team.scoring.kind == "vote" and not words.has_no_right_vote(choice.team)


def extent(results: TeamResults) -> str:
    frame, models = results.answers.frame, len(results.teams)
    answers = counted(len(frame), "usable answer" if results.answers.dropped else "answer")
    text = f"{answers} to {counted(frame['question'].nunique(), 'question')}"
    return text + (f", by {models} models" if models > 1 else "")


def brief(results: TeamResults, choice: Choice) -> Section | None:
    """With the headline, all that the person who pays needs. None where there is no verdict."""
    if results.answers.loss or choice.team.loss or words.has_no_right_vote(choice.team):
        return None
    chart = cost_chart(choice, rivals_of(choice, list(results.teams.values())))
    chart = replace(chart, caption=f"From {extent(results)}. {chart.caption}")
    return Section("What would do better?", words.alternatives(results, choice), [chart])


def figure_listings(results: TeamResults, choice: Choice) -> list[Listing]:
    teams, units = list(results.teams.values()), UNITS[results.kind]
    most = max(team.sizes[-1] for team in teams)
    sizes = [*(size for size in _LISTED_SIZES if size < most), most]

    def level(team: ModelTeams, size: int) -> str:
        return number(units.shown(team.error(size))) if size <= team.logged else "–"

    lost = " Too many rows are lost for a verdict, so these figures may mislead." * any(team.loss for team in teams)
    errors = Listing(
        f"{units.axis}, by team size",
        ("Model", "Questions", *(counted(size, "agent") for size in sizes)),
        [(team.name, f"{len(team.answers.questions):,}", *(level(team, size) for size in sizes)) for team in teams],
        f"Teams are drawn from each question's first-round answers, without replacement.{lost}",
    )
    if len(teams) == 1 or results.answers.loss or choice.team.loss:
        return [errors]
    gains = Listing(
        f"Going from {counted(choice.now, 'agent')} to {choice.then:,}, model by model",
        ("Model", "Gives", "Basis"),
        [_gain_row(choice, team) for team in (choice.team, *rivals_of(choice, teams))],
        intervals_note("questions"),
    )
    return [gains, errors]


def _gain_row(choice: Choice, team: ModelTeams) -> tuple[str, str, str]:
    gain, logged = team.gain(choice.now, choice.then), counted(team.logged, "answer")
    if gain is None:
        return team.name, "–", f"cannot be told from {logged} a question"
    basis = f"extrapolated from {logged} a question" if choice.is_extrapolated(team) else "measured"
    return team.name, UNITS[team.scoring.kind].gain_text(gain), basis


def votes_section(questions: VotedQuestions) -> Section:
    total, right, leading = len(questions.counts), questions.right, questions.leading
    sides = (
        f"A wrong answer outvotes the right one on {(leading > right).sum():,} of {counted(total, 'question')}, and "
        f"they tie on {(leading == right).sum():,}. Against one agent, a large team does worse where a wrong answer "
        "leads, and better where the right one does."
    )
    hopeless = f"On {counted(int((right == 0).sum()), 'question')}, no logged answer is right, so no judge could help."
    sentences = [about(questions.team.name, sides) + f" {hopeless}" * bool((right == 0).any())]
    if not len(questions.agreed_wrong):
        return Section(
            "Why votes level off", [*sentences, "There is no question on which the agents agree and are wrong."]
        )
    return Section("Why votes level off", sentences, listings=[questions.agreed_wrong_listing()])
