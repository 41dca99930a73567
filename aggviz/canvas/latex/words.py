"""Any text as ASCII that pdflatex prints with no package, and never obeys."""

import re
from string import ascii_letters
from unicodedata import decomposition, name, normalize

from aggviz.text import one_line, shortened

# What starts the code of a character that pdflatex has no letter for.
CODE_POINT = r"\texttt{[U+"
_LONGEST_NAME = 500
# TeX reads a line at a time, into a buffer of fixed size.
_CHARACTERS_PER_LINE = 400
_TEXT = {
    **{sign: f"\\{sign}" for sign in "{}$%&#_"},
    **{"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "`": r"\`{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\texttt{\char34}"},
    **{"“": "{``}", "”": "{''}", "‘": "{`}", "’": "{'}", "–": "{--}", "—": "{---}", "…": r"\ldots{}"},
    **{"ß": r"\ss{}", "æ": r"\ae{}", "Æ": r"\AE{}", "œ": r"\oe{}", "Œ": r"\OE{}", "ø": r"\o{}", "Ø": r"\O{}"},
    **{"ł": r"\l{}", "Ł": r"\L{}", "ı": r"\i{}", "£": r"\pounds{}", "€": r"\texteuro{}", "§": r"\S{}", "⁄": "/"},
    **{"¿": r"\textquestiondown{}", "¡": r"\textexclamdown{}"},
}
_MATHS = {
    **{"≤": r"\le", "≥": r"\ge", "≠": r"\ne", "≈": r"\approx", "−": "-", "±": r"\pm", "×": r"\times", "÷": r"\div"},
    **{"·": r"\cdot", "→": r"\to", "←": r"\gets", "↔": r"\leftrightarrow", "⇒": r"\Rightarrow", "↑": r"\uparrow"},
    **{"↓": r"\downarrow", "¬": r"\neg", "∧": r"\wedge", "∨": r"\vee", "∩": r"\cap", "∪": r"\cup", "√": r"\surd"},
    **{"∞": r"\infty", "★": r"\star", "°": r"^\circ", "λ": r"\lambda", "Λ": r"\Lambda", "ς": r"\varsigma"},
    **{letter: "\\" + name(letter).split()[-1].lower() for letter in "αβγδεζηθικμνξπρστυφχψω"},
    **{letter: "\\" + name(letter).split()[-1].title() for letter in "ΓΔΘΞΠΣΥΦΨΩ"},
}
# TeX has no command for a Greek letter that looks like a Latin one.
_LOOKALIKES = str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo")
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327", "`'^~=u.\"rHvdc", strict=True)
)


def latex_name(text: str) -> str:
    """A name or a title, which a scene does not limit in length."""
    return latex_text(shortened(text, _LONGEST_NAME))


def latex_text(text: str) -> str:
    plain = normalize("NFC", " ".join(one_line(text).split())).translate(_LOOKALIKES)
    starts = range(0, len(plain), _CHARACTERS_PER_LINE)
    return "%\n{}".join(_line(plain[start : start + _CHARACTERS_PER_LINE]) for start in starts)


def _line(text: str) -> str:
    # TeX would join two hyphens into a dash, and two apostrophes into a quotation mark.
    runs = re.split(r"(?<=-)(?=-)|(?<=')(?=')", text)
    written = "{}".join("".join(map(_character, run)) for run in runs)
    # A list with no spaces would run off the page.
    return re.sub(r",(?=[^\s\d])", r",\\allowbreak{}", written)


def _character(character: str) -> str:
    if character in _TEXT:
        return _TEXT[character]
    if character.isascii():
        return character
    if character in _MATHS:
        return f"${_MATHS[character]}$"
    parts = normalize("NFD", character)
    if parts[0] in ascii_letters and parts[1:] in _ACCENTS:
        return f"\\{_ACCENTS[parts[1:]]}{{{parts[0]}}}"
    if (simpler := normalize("NFKC", character)) != character:
        written = "".join(map(_character, simpler))
        command = {"<sub>": "textsubscript", "<super>": "textsuperscript"}.get(decomposition(character).split()[0])
        return f"\\{command}{{{written}}}" if command else written
    return rf"{CODE_POINT}{ord(character):04X}]}}\allowbreak{{}}"
