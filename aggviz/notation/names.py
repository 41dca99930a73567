"""How a name is written in text, and how it is renamed there."""

import json
import re
from collections.abc import Iterable
from difflib import get_close_matches

from aggviz.errors import InputError

KEYWORDS = frozenset(
    {
        "not",
        "and",
        "or",
        "negation",
        "same",
        "implies",
        "exclusive",
        "partition",
        "conjunction",
        "disjunction",
    }
)
# Python's \w leaves out combining marks, which Hindi or Thai need; this admits any non-ASCII character
# but spaces and mathematical signs.
_LETTER = r"[^\x00-@\[-^`{-\xa9\xab-\xb4\xb6-\xb9\xbb-\xbf×÷\u2000-\u200b\u200e-\u206f\u2190-\u2bff\u3000]"
PLAIN_NAME = rf"{_LETTER}(?:{_LETTER}|[0-9])*"
QUOTED_NAME = r'"(?:[^"\\]|\\.)*"'
NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_TOKEN = re.compile(rf"(?P<number>{NUMBER})|(?P<name>{PLAIN_NAME}|{QUOTED_NAME})")


def write_name(name: str) -> str:
    """The name as it stands in text: bare if it can be, else in double quotes."""
    bare = name.isidentifier() and re.fullmatch(PLAIN_NAME, name) and name not in KEYWORDS
    # After a coefficient, a name such as e1 would be read as an exponent.
    if bare and not re.match(r"[eE]([0-9]|$)", name):
        return name
    return json.dumps(name, ensure_ascii=False)


def read_name(token: str) -> str:
    if not token.startswith('"'):
        return token
    try:
        return str(json.loads(token))
    except ValueError:
        raise InputError(f"{token} has a stray backslash or line break. Write a backslash as \\\\.") from None


def names_in(text: str) -> set[str]:
    return {read_name(token) for match in _TOKEN.finditer(text) if (token := match["name"]) and token not in KEYWORDS}


def for_reading(text: str) -> str:
    """Text for a picture or a sentence: names lose their quotes, and signs get their proper shapes."""
    signs = {"<=": "≤", ">=": "≥", "<->": "↔", "->": "→", "*": "·"}
    return re.sub(rf"{QUOTED_NAME}|<=|>=|<?->|\*", lambda match: signs.get(match[0]) or read_name(match[0]), text)


def rename_in(text: str, old: str, new: str) -> str:
    """Replace whole tokens only, and keep all other text as it was written."""

    def replace(match: re.Match[str]) -> str:
        token = match["name"]
        if token and token not in KEYWORDS and read_name(token) == old:
            return write_name(new)
        return match[0]

    return _TOKEN.sub(replace, text)


def unknown_name(name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not declared, with the likeliest cure."""
    options = list(known)
    nearest = [option for option in options if name in option.split()] or get_close_matches(name, options, 1)
    if nearest:
        cure = f"Did you mean {write_name(nearest[0])}?"
    elif options:
        cure = "Use one of: " + ", ".join(map(write_name, options[:12])) + ("…" if options[12:] else ".")
    else:
        cure = "Use a number, or add a parameter with that name."
    return InputError(f"Unknown name {write_name(name)}. {cure}")


def reverse_comparison(text: str) -> str:
    opposite = {"<=": ">=", ">=": "<=", "≤": "≥", "≥": "≤"}
    return re.sub(rf"{QUOTED_NAME}|<=|>=|≤|≥", lambda match: opposite.get(match[0], match[0]), text)
