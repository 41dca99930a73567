"""Users' words inside Streamlit's Markdown."""

import re


def markdown_text(text: str) -> str:
    """Text that Streamlit's Markdown shows as written: no markup, maths, emoji codes, arrows or links."""
    # Streamlit rewrites emoji codes, arrows and links after escapes are read; a word joiner breaks them up.
    unlinked = re.sub(r"(?<=[:@<>-])(?=[^\s\d])|(?<=:)(?=\d+:)|(?<=www)(?=\.)", "\u2060", text)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", unlinked)


def markdown_lines(text: str) -> str:
    """The same for text of several lines, each of which keeps a line of its own."""
    # Indentation would make a line into code.
    return "  \n".join(markdown_text(line.strip()) for line in text.splitlines() if line.strip())
