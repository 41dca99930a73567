"""The app's pages, by name."""

# Script name in pages/ (also its URL) and title. The first is the default page.
PAGES = {
    "explore": "Explore",
    "coherence": "Coherence",
    "team_size": "Team size",
    "measured": "Measured",
    "what_if": "What if",
    "learn": "Learn",
}
# The plain question that each page answers.
QUESTIONS = {
    "explore": "What can a team reach that one agent cannot?",
    "coherence": "Do my agents’ probabilities contradict each other, and what is the smallest repair?",
    "team_size": "Is a bigger team worth it?",
    "measured": "Did combining my agents’ lists reach a mix that no single prompt did?",
    "what_if": "What would have to change for the verdict to change?",
    "learn": "New to this? Start with short lessons and live pictures.",
}
# The chooser has no tab. The masthead's question leads to it.
GUIDE = "guide"


def script(page: str) -> str:
    """The path that `st.switch_page` and `st.page_link` take for a page."""
    return f"pages/{page}.py"
