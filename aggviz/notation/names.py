"""How a name is written in text, and how it is renamed there."""

import json
import re
from collections.abc import Collection, Iterable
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
VULGAR = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
COMMAND = r"\\[A-Za-z]+"
# The word in `50% of x`. With nothing after it to multiply, it is a name.
OF = rf'\s*of(?=\s*["(\\]|\s+(?:{_LETTER}|[0-9.{VULGAR}]))(?!\s*\\(?:[lg][et](?!ft)|cdot|times|div|right|[)\]]))'
_SHARE_SIGNS = f"%％{VULGAR}"
_ANY_NAME = re.compile(rf"{COMMAND}|{NUMBER}|{PLAIN_NAME}|{QUOTED_NAME}")
_TOKEN = re.compile(rf"{COMMAND}|[{_SHARE_SIGNS}](?:{OF})?|{NUMBER}|(?P<name>{PLAIN_NAME}|{QUOTED_NAME})")
_OPPOSITES = {"<=": ">=", "=<": "=>", "≤": "≥", "⩽": "⩾", "≦": "≧"} | {
    rf"\le{ending}": rf"\ge{ending}" for ending in ("", "q", "qq", "qslant")
}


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


def quote_number_like(text: str, names: Collection[str]) -> str:
    """Put quotes round those of `names` that stand bare, and start with a sign such as ⅓."""
    doubtful = {name for name in names if name.startswith(tuple(_SHARE_SIGNS))}
    return (
        _ANY_NAME.sub(lambda match: f'"{match[0]}"' if match[0] in doubtful else match[0], text) if doubtful else text
    )


def names_in(text: str) -> set[str]:
    """Only the scene can tell whether `⅓cup` is a name, or a third of `cup`. Both readings are given."""
    tokens = {match["name"] for match in _TOKEN.finditer(text) if match["name"]}
    tokens |= {token for token in _ANY_NAME.findall(text) if token[0] in _SHARE_SIGNS}
    return {read_name(token) for token in tokens - KEYWORDS}


def for_reading(text: str) -> str:
    """Text for a picture or a sentence: names lose their quotes, and signs get their proper shapes."""
    signs = {"<=": "≤", ">=": "≥", "<->": "↔", "<=>": "↔", "->": "→", "*": "·"}
    return re.sub(rf"{QUOTED_NAME}|<=>?|>=|<?->|\*", lambda match: signs.get(match[0]) or read_name(match[0]), text)


def rename_in(text: str, old: str, new: str, names: Collection[str] = ()) -> str:
    """Replace whole tokens only, and keep all other text as it was written. `names` are all that are declared."""

    def replace(match: re.Match[str]) -> str:
        token = match["name"]
        if token and token not in KEYWORDS and read_name(token) == old:
            # The new name must not run into a command before it, or pass for the word in `50% of x`.
            gap = " " if re.fullmatch("[A-Za-z]", match.string[match.start() - 1 : match.start()]) else ""
            return gap + ('"of"' if new == "of" else write_name(new))
        return match[0]

    return _TOKEN.sub(replace, quote_number_like(text, {old, *names}))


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
    """Each sign turned round, in the style in which it was written."""
    opposite = _OPPOSITES | {second: first for first, second in _OPPOSITES.items()}
    signs = rf"{QUOTED_NAME}|{COMMAND}|[<>=]=|=[<>]|[≤≥⩽⩾≦≧]"
    return re.sub(signs, lambda match: opposite.get(match[0], match[0]), text)
