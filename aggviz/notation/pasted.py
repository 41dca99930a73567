"""What people paste in place of plain signs and numbers: LaTeX, `=<`, `½` and `50%`."""

import re
from collections.abc import Collection
from decimal import Decimal
from functools import lru_cache
from unicodedata import normalize

from aggviz.notation.latex import without_latex
from aggviz.notation.names import NUMBER, OF, PLAIN_NAME, QUOTED_NAME, VULGAR, for_reading, quote_number_like

_SIGNS = {"=<": "<=", "=>": ">=", "⩽": "≤", "⩾": "≥", "≦": "≤", "≧": "≥", "⋅": "·"}
# Longer signs come first, so that `<=>` is not taken to hold `=>`.
_SIGN = re.compile(rf"{QUOTED_NAME}|<=|>=|==|{'|'.join(_SIGNS)}")
_SHARE = re.compile(
    rf"(?:(?P<whole>[0-9]{{1,20}})\s*)?(?P<glyph>[{VULGAR}])(?:{OF})?"
    # In `1/3%`, the sign's reach is unclear. It is left for the parser to refuse.
    rf"|{NUMBER}\s*[/÷]\s*{NUMBER}\s*%"
    rf"|(?P<percent>{NUMBER})\s*[%％](?:{OF})?"
    rf"|{NUMBER}|{PLAIN_NAME}|{QUOTED_NAME}"
)


def as_plain(text: str, names: Collection[str] = ()) -> str:
    """A wall or a number in the parser's own notation. Text that is in it already keeps its meaning.

    Args:
        text: What was written. Whatever cannot be read stays as it is, for the parser to name.
        names: The dimensions and parameters. One that starts like a number, such as `⅓cup`, stays a name.
    """
    return _SHARE.sub(_plain_share, _plain_signs(without_latex(quote_number_like(text, names))))


@lru_cache(maxsize=256)
def wall_for_reading(text: str) -> str:
    """A wall for a picture or a sentence. `½` and `50%` read well as they are."""
    return for_reading(_plain_signs(without_latex(text, glyphs=True)))


def _plain_signs(text: str) -> str:
    return _SIGN.sub(lambda match: _SIGNS.get(match[0], match[0]), text)


def _plain_share(match: re.Match[str]) -> str:
    if match["glyph"]:
        top, bottom = map(int, normalize("NFKC", match["glyph"]).split("\N{FRACTION SLASH}"))
        return f"({int(match['whole'] or 0) * bottom + top}/{bottom})"
    if not match["percent"]:
        return match[0]
    # Spaces keep the number from running into its neighbours, as in `50%e1`.
    before = " " if match.string[: match.start()][-1:].isdigit() else ""
    after = " " if re.match(r"[\w.]", match.string[match.end() :]) else ""
    return f"{before}{_hundredth(match['percent'])}{after}"


def _hundredth(number: str) -> str:
    digits, _, exponent = number.lower().partition("e")
    if exponent:
        return f"{digits}e{int(exponent) - 2}"
    return f"{Decimal(f'{digits}e-2'):f}".rstrip("0").removesuffix(".")
