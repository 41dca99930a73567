"""A sweep's verdicts and ranges, in words and colours."""

from decimal import Decimal
from fractions import Fraction
from math import floor, log10

from aggviz.analysis.verdict import RUNG_TITLES
from aggviz.drawing.palette import ALERT, COHERENT, ELICITABLE, FEASIBLE, MUTED
from aggviz.geometry.tolerance import NEGLIGIBLE_PLACES
from aggviz.text import listed, number
from aggviz.whatif.conditions import condition
from aggviz.whatif.simple_numbers import decimal_places
from aggviz.whatif.sweep_readings import INVALID, Reading, Stretch
from aggviz.whatif.sweeps import Axis, Sweep

_TITLES: dict[str, str] = {
    **{str(rung): title for rung, title in RUNG_TITLES.items()},
    "coherent": "Fits together",
    "not coherent": "Does not fit together",
    INVALID: "Not a valid scene",
}
_COLOURS = {
    "other_features": "#E69F00",
    "mechanism_only": FEASIBLE,
    "no_mechanism": MUTED,
    "agent_not_elicitable": COHERENT,
    INVALID: ALERT,
}
_MECHANISMS = {
    "feasibility_expansion": "crosses a wall",
    "support_expansion": "adds a dimension",
    "binding_set_contraction": "steps off a wall",
}
_MOST_RANGES_NAMED = 4
_MOST_ZEROS = 6
_PLACES_PAST_A_STEP = 3


def title(verdict: str) -> str:
    return _TITLES.get(verdict) or capital(condition(verdict).label)


def colour(verdict: str) -> str:
    if verdict in _COLOURS:
        return _COLOURS[verdict]
    return MUTED if verdict.startswith("not ") else ELICITABLE


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def detail(reading: Reading) -> str:
    """The mechanisms at work, or why the scene is invalid."""
    if reading.problem:
        return reading.problem
    found = capital(listed(_MECHANISMS[name] for name in reading.mechanisms))
    if found and reading.verdict == "no_mechanism":
        return f"{found}, but not for every agent"
    return found


def value_text(value: Fraction) -> str:
    """Exact if the value is simple, and otherwise rounded."""
    if value.denominator > 1000:
        size = abs(float(value))
        text = f"{float(value):.7f}".rstrip("0").rstrip(".") if size >= 0.01 else f"{float(value):.6g}"
    elif value.denominator > 2 and 1000 % value.denominator == 0:
        text = str(float(value))
    else:
        text = str(value)
    return text.replace("-", "−")


def exact_text(value: Fraction) -> str:
    """With every digit, so that the text is a value that Explore gives the same verdict for."""
    sign, size, places = "−" if value < 0 else "", abs(value), decimal_places(value)
    if places is None or size in (0, Fraction(1, 2)):
        return f"{sign}{size}"
    decimal = Decimal(f"{size * Fraction(10) ** places}e{-places}")
    is_mostly_zeros = places < -_MOST_ZEROS or decimal.adjusted() < -_MOST_ZEROS
    return sign + format(decimal, "e" if is_mostly_zeros else "f").replace("+", "")


def _equation(axis: Axis, value: Fraction) -> str:
    """A value that is not simple is rounded, to as many places as tell it from the next step."""
    rounded = round(value, _PLACES_PAST_A_STEP - floor(log10(axis.values[1] - axis.values[0])))
    if value == rounded or value.denominator <= 1000:
        return f"{axis.quantity.label} = {exact_text(value)}"
    return f"{axis.quantity.label} ≈ {exact_text(rounded)}"


def range_text(axis: Axis, stretch: Stretch) -> str:
    """`1/2 < q ≤ 1`."""
    symbol = axis.quantity.label if axis.quantity.path.startswith("parameters/") else "value"
    if stretch.low == stretch.high:
        return f"{symbol} = {exact_text(stretch.low)}"
    left = "≤" if stretch.includes_low else "<"
    right = "≤" if stretch.includes_high else "<"
    return f"{exact_text(stretch.low)} {left} {symbol} {right} {exact_text(stretch.high)}"


def headline(sweep: Sweep) -> str:
    name = sweep.by or "expanding"
    followed = condition(name)
    valid = [reading for reading in sweep.readings if reading.verdict != INVALID]
    hits = sum(1 for reading in valid if reading.verdict == name)
    if not valid:
        return f"None of these scenes is valid. {sweep.readings[0].problem if sweep.readings else ''}"
    if hits in (0, len(valid)):
        which = "scenes" if len(valid) == len(sweep.readings) else "valid scenes"
        return f"In all {len(valid):,} {which} tried, {followed.label if hits else followed.opposite}."
    if len(sweep.axes) == 2:
        return f"{capital(followed.label)} in {hits:,} of the {len(sweep.readings):,} scenes on this map."
    ranges = [range_text(sweep.axes[0], stretch) for stretch in sweep.stretches if stretch.verdict == name]
    where = listed(ranges) if len(ranges) <= _MOST_RANGES_NAMED else f"{len(ranges)} separate ranges"
    return f"{capital(followed.label)} for {where}."


def summary(sweep: Sweep, reading: Reading) -> list[str]:
    """One reading, as short lines."""
    pairs = zip(sweep.axes, reading.values, strict=True)
    lines = [_equation(axis, value) for axis, value in pairs]
    lines.append(title(reading.verdict))
    if explanation := detail(reading):
        lines.append(explanation)
    if reading.close_call:
        lines.append("Too close to call")
    for name, measure in (("Efficiency", reading.efficiency), ("Residual", reading.residual)):
        if measure is not None:
            lines.append(f"{name} {number(round(measure, NEGLIGIBLE_PLACES))}")
    return lines
