"""Percentages in typed numbers."""

import re
from decimal import Decimal

from aggviz.notation.names import OF, QUOTED_NAME

_DIGITS = r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?"
# Only a number that stands by itself: in `q2%` or `1/3%`, the sign's reach is unclear, and the text is refused later.
# `50% of x` stays too, since the parser reads “of” only after the sign.
_PERCENTAGE = re.compile(rf"(?<!\\){QUOTED_NAME}|(?<![^\s,(\[])(?P<digits>{_DIGITS})\s*[%％](?![\w.%％]|{OF})")


def as_decimals(text: str) -> str:
    """`60%, 12.5%` as `0.6, 0.125`, exactly. All other text stays as it is."""

    def decimal(match: re.Match[str]) -> str:
        return f"{(Decimal(match['digits']) / 100).normalize():f}" if match["digits"] else match[0]

    return _PERCENTAGE.sub(decimal, text)
