"""The price of one answer, for every model or for each."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from aggviz.errors import InputError
from aggviz.text import number, quoted, some_of

# One price, or a price for each model's name. The name "" stands for all the others.
Cost = float | str | Mapping[str, float | str]

_SIGNS = "$€£¥"
_AMOUNT = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?")
_DECIMAL_COMMA = re.compile(r"0,\d+|\d+,(?!\d{3}$)\d+")
_LOWEST, _HIGHEST = 1e-15, 1e15


@dataclass(frozen=True)
class Prices:
    """`sign` is the currency's, if the user wrote one. With no prices, cost is counted in answers."""

    by_model: Mapping[str, float] = field(default_factory=dict)
    sign: str = ""

    def text(self, amount: float) -> str:
        is_cents = self.sign and 0.1 <= amount < 100 and round(amount, 2) % 1
        return f"{self.sign}{amount:.2f}" if is_cents else self.sign + number(amount)


def read_prices(cost: Cost | None, models: Collection[str]) -> Prices:
    if cost is None:
        return Prices()
    given = {str(name).strip(): price for name, price in cost.items()} if isinstance(cost, Mapping) else {"": cost}
    for name in given:
        if name and name not in models:
            raise InputError(no_such_model(name, models), "cost")
    signs = {sign for price in given.values() for sign in _SIGNS if sign in str(price)}
    if len(signs) > 1:
        raise InputError("The prices are in different currencies. Give them all in one.", "cost")
    amounts = {name: _amount(price) for name, price in given.items()}
    by_model = {name: amount for name in models if (amount := amounts.get(name, amounts.get("")))}
    return Prices(by_model, "".join(signs))


def no_such_model(name: str, models: Collection[str]) -> str:
    return f"There is no model named {quoted(name)}. The table has {some_of(list(map(quoted, models)), 12)}."


def _amount(price: object) -> float:
    text = str(price).strip(f" {_SIGNS}")
    if _DECIMAL_COMMA.fullmatch(text):
        text = text.replace(",", ".")
    if not _AMOUNT.fullmatch(text) or not _LOWEST <= float(text) <= _HIGHEST:
        raise InputError(
            f"{quoted(str(price))} is not a price. Write a number above 0, such as 0.002 or $0.002.", "cost"
        )
    return float(text)
