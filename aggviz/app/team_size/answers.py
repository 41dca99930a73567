"""A table of answers: the upload, the decision, and what lies behind it."""

import weakref
from functools import cache, partial

import streamlit as st

from aggviz.app.findings import (
    csv_button,
    report_button,
    show_chart,
    show_headline,
    show_listing,
    show_section,
    show_warnings,
)
from aggviz.app.live import live
from aggviz.app.markdown import markdown_text
from aggviz.app.tabs import lazy_expander, lazy_tabs
from aggviz.app.team_size import controls
from aggviz.app.upload import Example, Loaded, held_table, upload_table
from aggviz.drawing.controls import Message
from aggviz.errors import InputError
from aggviz.report.findings import Section
from aggviz.tables.progress import Progress
from aggviz.tables.reader import read_table
from aggviz.tables.schema import Table
from aggviz.team_size.by_question import Average
from aggviz.team_size.decision.choice import Choice
from aggviz.team_size.example import simulated_estimates, simulated_votes
from aggviz.team_size.exports import results_frame
from aggviz.team_size.extraction import source_with
from aggviz.team_size.findings import brief, extent, figure_listings, has_triangle, team_findings, votes_section
from aggviz.team_size.kinds import AnswerKind, answer_schema
from aggviz.team_size.papers.findings import MIXING, paper_sections
from aggviz.team_size.papers.mixtures import Mixture, mix_models
from aggviz.team_size.papers.results import MOST_COMPARED, PaperResults
from aggviz.team_size.results import TeamResults, analyse_answers
from aggviz.team_size.triangle.picture import edited, first_view, votes_html
from aggviz.team_size.triangle.questions import VotedQuestions
from aggviz.team_size.words import headline

_KEY, _VIEW, _VIEWED = "estimates", "votes view", "votes viewed"
_VOTES = Example("Simulated example: two made-up models vote on 120 questions", cache(simulated_votes))
_ESTIMATES = Example("Simulated example: three made-up models on 30 questions", cache(simulated_estimates))


@st.fragment
def your_answers() -> None:
    held = held_table(_KEY)
    kind, rule = controls.chosen_kind(held), controls.chosen_rule(held)

    def analyse(table: Table, progress: Progress) -> TeamResults:
        return analyse_answers(table, kind, rule, progress) if held.name else _example_results(kind, rule)

    schema = answer_schema(kind, controls.chosen_pattern(held))
    loaded = upload_table(_KEY, schema, _example(kind), analyse, rule, several=True)
    if not {"estimate", "truth"} <= held.sources.keys():
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.kind_menu(held, loaded.result.kind if loaded else None)
        choice = controls.choice_controls(held, loaded.result, loaded.token) if loaded else None
    with st.container():
        if isinstance(choice, InputError):
            st.error(markdown_text(choice.cause), icon=":material/error:")
        elif loaded and choice:
            first, *rest = headline(loaded.result, choice)
            show_headline(("Simulated data. " if loaded.is_example else "") + first, " ".join(rest))
            show_warnings(loaded.result.warnings)
    title = f"What was read: {extent(loaded.result)}" if loaded else "What was read"
    controls.reading_panel(held, title, loaded.result.kind if loaded else kind)
    if loaded and isinstance(choice, Choice):
        _findings(loaded, choice, source_with(loaded.source, controls.chosen_pattern(held)))


def _example(kind: AnswerKind | None) -> Example:
    return _ESTIMATES if kind in ("log", "linear") else _VOTES


@cache
def _example_results(kind: AnswerKind | None, rule: Average) -> TeamResults:
    """Worked out once for all visitors, since a class opens the page together."""
    return analyse_answers(read_table(_example(kind).csv(), answer_schema(kind, "")), kind, rule)


def _findings(loaded: Loaded[TeamResults], choice: Choice, source: str) -> None:
    results = loaded.result
    members_key = f"teams-members-{loaded.token}"
    mixture = _mixture(results.papers, st.session_state.get(members_key)) if results.papers else None
    advice, chart = st.columns([2, 3], gap="large")
    if section := brief(results, choice):
        advice.markdown(f"**{section.title}**")
        advice.markdown("\n".join(f"- {markdown_text(sentence)}" for sentence in section.sentences))
        with chart:
            show_chart(section.charts[0], "teams-cost")
    with advice.container(horizontal=True):
        report_button(lambda: team_findings(results, choice, source, mixture), "team-size-report.html")
        csv_button("Download results", lambda: results_frame(results, choice, mixture), "team-size-results.csv")
    if has_triangle(choice):
        questions = VotedQuestions(results.answers, choice.team)
        votes = votes_section(questions)
        st.header(votes.title, anchor=False)
        st.markdown(markdown_text(" ".join(votes.sentences)))
        _triangle(questions, choice.now)
        for listing in votes.listings:
            show_listing(listing)
            csv_button("Download these questions", questions.agreed_wrong_frame, "agreed-and-wrong.csv")
    lazy_expander("teams-figures", "The figures", lambda: list(map(show_listing, figure_listings(results, choice))))
    if results.papers:
        show = partial(_diagnostics, results.papers, mixture, choice.team.name, members_key)
        lazy_expander("teams-papers", "The papers' diagnostics", show)


@st.fragment
def _triangle(questions: VotedQuestions, size: int) -> None:
    def receive(message: Message) -> bool:
        st.session_state[_VIEW] = edited(st.session_state[_VIEW], questions, message)
        return False

    def follow(move: Message) -> str:
        return votes_html(questions, edited(view, questions, move))

    # A weak reference, so that a table that has been replaced is not kept alive.
    if st.session_state.get(_VIEWED) != (viewed := (weakref.ref(questions.team), size)):
        st.session_state[_VIEWED], st.session_state[_VIEW] = viewed, first_view(questions, size)
    view = st.session_state[_VIEW]
    live("votes", votes_html(questions, view), receive, follow=follow)


def _diagnostics(papers: PaperResults, mixture: Mixture | None, focus: str, members_key: str) -> None:
    def show(section: Section) -> None:
        if section.title == MIXING:
            st.multiselect(
                "Models in the mixed team",
                list(papers.models),
                default=papers.compared,
                max_selections=MOST_COMPARED,
                key=members_key,
                persist_state="session",
            )
        show_section(section, f"teams-{section.title}")

    lazy_tabs(
        "teams-tab", {section.title: partial(show, section) for section in paper_sections(papers, mixture, focus)}
    )


def _mixture(papers: PaperResults, members: list[str] | None) -> Mixture | None:
    if members is None or set(members) == set(papers.compared):
        return papers.mixture
    return mix_models({name: papers.models[name].answers for name in members}, papers.rule)
