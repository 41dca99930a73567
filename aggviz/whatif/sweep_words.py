"""A sweep's verdicts and ranges, in words and colours."""

from fractions import Fraction

from aggviz.analysis.verdict import RUNG_TITLES
from aggviz.drawing.palette import ALERT, COHERENT, ELICITABLE, FEASIBLE, MUTED
from aggviz.geometry.tolerance import NEGLIGIBLE_PLACES
from aggviz.text import listed, number
from aggviz.whatif.conditions import condition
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
    """Exact if the value is simple, and otherwise to the precision that changes are found to."""
    if value.denominator > 1000:
        size = abs(float(value))
        text = f"{float(value):.7f}".rstrip("0").rstrip(".") if size >= 0.01 else f"{float(value):.6g}"
    elif value.denominator > 2 and 1000 % value.denominator == 0:
        text = str(float(value))
    else:
        text = str(value)
    return text.replace("-", "−")


def range_text(axis: Axis, stretch: Stretch) -> str:
    """`1/2 < q ≤ 1`."""
    symbol = axis.quantity.label if axis.quantity.path.startswith("parameters/") else "value"
    if stretch.low == stretch.high:
        return f"{symbol} = {value_text(stretch.low)}"
    left = "≤" if stretch.includes_low else "<"
    right = "≤" if stretch.includes_high else "<"
    return f"{value_text(stretch.low)} {left} {symbol} {right} {value_text(stretch.high)}"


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
    lines = [f"{axis.quantity.label} = {value_text(value)}" for axis, value in pairs]
    lines.append(title(reading.verdict))
    if explanation := detail(reading):
        lines.append(explanation)
    if reading.close_call:
        lines.append("Too close to call")
    for name, measure in (("Efficiency", reading.efficiency), ("Residual", reading.residual)):
        if measure is not None:
            lines.append(f"{name} {number(round(measure, NEGLIGIBLE_PLACES))}")
    return lines
