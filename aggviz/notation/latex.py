"""The little of LaTeX that a linear inequality needs, as plain text."""

import re
from dataclasses import dataclass
from unicodedata import normalize

from aggviz.notation.names import COMMAND, NUMBER, PLAIN_NAME, QUOTED_NAME, VULGAR

_COMMANDS = {
    **dict.fromkeys((r"\le", r"\leq", r"\leqq", r"\leqslant"), "≤"),
    **dict.fromkeys((r"\ge", r"\geq", r"\geqq", r"\geqslant"), "≥"),
    **dict.fromkeys((r"\,", r"\;", r"\:", "\\ ", r"\quad", r"\qquad"), " "),
    **dict.fromkeys((r"\left", r"\right"), ""),
    r"\lt": "<",
    r"\gt": ">",
    r"\cdot": "·",
    r"\times": "×",
    r"\div": "/",
    r"\%": "%",
}
_GLYPHS = {normalize("NFKC", glyph).replace("\N{FRACTION SLASH}", "/"): glyph for glyph in VULGAR}
_FRAC = r"\\[dt]?frac\s*"
_TOKEN = re.compile(
    rf"(?:(?P<whole>[0-9]{{1,20}})\s*)?{_FRAC}"
    r"(?P<digits>\{\s*[0-9]{1,20}\s*\}\s*\{\s*[0-9]{1,20}\s*\}|[0-9]{2})"
    rf"|(?P<fraction>{_FRAC}\{{)|(?P<between>\}}\s*\{{)"
    rf"|\\(?:text|mathrm|mathit)\s*\{{\s*(?P<name>{PLAIN_NAME}|{QUOTED_NAME})\s*\}}"
    rf"|{COMMAND}|\\.|{NUMBER}|{PLAIN_NAME}|{QUOTED_NAME}|.",
    re.DOTALL,
)
_ATOM = re.compile(f"{NUMBER}|{PLAIN_NAME}|{QUOTED_NAME}")
_DELIMITERS = (("$$", "$$"), ("$", "$"), (r"\(", r"\)"), (r"\[", r"\]"))
_ENDS_A_TERM = re.compile(r"\s*(?:$|[-−+<>=≤≥)]|\\[lg]e(?!ft))")


@dataclass
class _Open:
    """A `\\frac` that is being read: the text before it, and its numerator once that is closed."""

    before: str
    top: str | None = None


def without_latex(text: str, *, glyphs: bool = False) -> str:
    """Quoted names, and commands that it does not know, stay. With `glyphs`, `\\frac{1}{2}` becomes ½, for reading."""
    text = _undelimited(text)
    if "\\" not in text:
        return text
    done = ""
    unclosed: list[_Open] = []
    for token in _TOKEN.finditer(text):
        if token["digits"]:
            done += _numeric_fraction(token, glyphs=glyphs)
        elif token["fraction"]:
            unclosed.append(_Open(done))
            done = ""
        elif token["between"] and unclosed and unclosed[-1].top is None:
            unclosed[-1].top, done = done, ""
        elif token[0] == "}" and unclosed and (top := unclosed[-1].top) is not None:
            before, ratio = unclosed.pop().before, f"{_bracketed(top)}/{_bracketed(done)}"
            alone = _starts_a_term(before) and _ENDS_A_TERM.match(text, token.end())
            done = before + (ratio if alone else f"({ratio})")
        elif token["name"]:
            done += f" {token['name']} "
        else:
            done += _COMMANDS.get(token[0], token[0])
    if unclosed:
        return text
    return re.sub(rf"({QUOTED_NAME})|\s+", lambda match: match[1] or " ", done).strip()


def _undelimited(text: str) -> str:
    inner = text.strip()
    for start, end in _DELIMITERS:
        if inner.startswith(start) and inner[len(start) :].endswith(end):
            return inner[len(start) : -len(end)].strip()
    return text


def _numeric_fraction(token: re.Match[str], *, glyphs: bool) -> str:
    """A whole number before a proper fraction makes a mixed number, as it does in print."""
    digits, whole = token["digits"], token["whole"] or ""
    top, bottom = map(int, re.findall("[0-9]+", digits) if "{" in digits else digits)
    if glyphs and f"{top}/{bottom}" in _GLYPHS and top:
        return whole + _GLYPHS[f"{top}/{bottom}"]
    if whole and top < bottom:
        return f"({int(whole) * bottom + top}/{bottom})"
    return f"{whole}({top}/{bottom})"


def _bracketed(text: str) -> str:
    text = text.strip()
    return text if _ATOM.fullmatch(text) and text[0] not in VULGAR else f"({text})"


def _starts_a_term(before: str) -> bool:
    """Whether nothing multiplies or divides what comes next."""
    last = before.rstrip(" +-−")[-1:]
    if before.rstrip().endswith(("+", "-", "−")):
        return last not in ("/", "÷")
    return last in ("", "(", "<", ">", "=", "≤", "≥")
