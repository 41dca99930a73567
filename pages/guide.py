"""The chooser: from what a pipeline returns to the page that studies it."""

import streamlit as st

from aggviz.app.navigation import start_page
from aggviz.app.pages import PAGES, script
from aggviz.app.session import go_to

# What the agents return, some examples, the question answered, what to bring, and the page.
KINDS = (
    (
        "Lists",
        "Reading lists, search results, review comments: items that you can sort into topics.",
        "Did combining the agents reach a mix of topics that no single prompt did?",
        "Bring the agents' lists and those of the single prompts that you tried, with topics. Or the topics' shares.",
        "measured",
    ),
    (
        "Probabilities",
        "Forecasts, risk scores, confidence in claims that bear on one another.",
        "Do the assembled probabilities contradict each other, what does that cost, and what is the best repair?",
        "Bring the probabilities, and how their questions are related, such as “exactly one of these happens”.",
        "coherence",
    ),
    (
        "Numbers or votes",
        "Estimates and ratings, which you average. Or answers that are right or wrong, on which the agents vote.",
        "Is going from 5 agents to 20 worth the cost, and what would do better?",
        "Bring a log with the right answer and several agents' answers to each question, for 10 questions or more.",
        "team_size",
    ),
)
WITHOUT_DATA = (
    ("learn", "new to this? Short lessons with live pictures"),
    ("explore", "draw a model's limits, and see what a team can reach"),
    ("what_if", "vary a scene, and find where its verdict changes"),
)

start_page()
st.title("My agents return…", anchor=False)
st.caption("Choose the kind of answer. Each page opens on an example, and has a template for your own table.")
for column, (kind, examples, question, needs, page) in zip(st.columns(3, border=True), KINDS, strict=True):
    column.header(kind, anchor=False)
    column.caption(examples)
    column.markdown(f"**{question}**")
    column.markdown(needs)
    column.space("stretch")
    if column.button(f"Go to {PAGES[page]}", type="primary", width="stretch"):
        go_to(page)
st.header("No data yet", anchor=False)
for page, purpose in WITHOUT_DATA:
    st.page_link(script(page), label=f"**{PAGES[page]}**: {purpose}", icon=":material/arrow_forward:")
