"""The app's pages, by name."""

# Script name in pages/ (also its URL) and title. The first is the default page.
PAGES = {
    "explore": "Explore",
    "coherence": "Coherence",
    "team_size": "Team size",
    "measured": "Measured",
    "what_if": "What if",
    "learn": "Learn",
    "guide": "Which page?",
}


def script(page: str) -> str:
    """The path that `st.switch_page` and `st.page_link` take for a page."""
    return f"pages/{page}.py"
