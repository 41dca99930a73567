"""What a gap supports, and what it does not."""

import numpy as np

from aggviz.measured.measurements import Measurements
from aggviz.text import listed, percent_text, quoted, some_of

_MOST_DIMENSIONS = 4


def gap_text(gap: tuple[float, float]) -> str:
    """Two decimals, or more where those would show a real gap as none."""
    return " to ".join(f"{end:.2f}" if end >= 0.005 or end == 0 else f"{end:.1g}" for end in gap)


def headline(data: Measurements, subject: str = "aggregate", dimension: str = "column") -> str:
    """`subject` is what to call the aggregate, and `dimension` what to call one of its dimensions."""
    closest, agent = data.closest, data.closer_agent
    if closest is None:
        return f"No single prompt was measured, so nothing shows whether one could reach the {subject}."
    gap, name = data.gap(closest), quoted(data.labels[closest])
    if gap[0] > 0:
        text = f"The {subject} reached something that no prompt in this table did. The gap to the closest, {name}, is"
    else:
        text = f"The {subject} is not shown to be new: it overlaps the prompt {name} in every dimension. The gap is"
    text += f" {gap_text(gap)}."
    if agent is not None:
        rival = f"{quoted(data.labels[agent])} is closer still, at {gap_text(data.gap(agent))}"
        if gap[0] > 0 and data.least[agent] == 0:
            return (
                f"The {subject} is not shown to be new: among the agents, {rival}, and overlaps it in every dimension. "
                f"The gap to the closest prompt, {name}, is {gap_text(gap)}."
            )
        text += f" Among the agents, {rival}."
    return text + _deciding_dimensions(data, dimension)


def _deciding_dimensions(data: Measurements, noun: str) -> str:
    names = [quoted(data.dimensions[axis]) for axis in data.deciding_axes]
    if not names:
        return ""
    if len(names) == 1:
        return f" The {noun} {names[0]} alone decides this: without it, another output overlaps the aggregate."
    return f" Each of the {noun}s {some_of(names)} alone decides this: without one, another output overlaps."


def reading(data: Measurements) -> list[str]:
    """What the gap supports, then what it does not."""
    closest = data.closest
    if closest is None:
        return ["Measure the single prompts that you would use in place of the team, and add them as rows."]
    meaning = (
        "The gap adds up the differences in share over all dimensions (the L1 distance). Its ends are the least and "
        "the most that the two outputs' 95% intervals allow."
    )
    if data.least[closest] == 0:
        return [
            "What it supports: at these sample sizes, one prompt cannot be told from the aggregate.",
            "What it does not: that the two are the same. More items would narrow the intervals, and may show a gap.",
            meaning,
        ]
    tried = "the one prompt" if len(data.prompts) == 1 else f"all {len(data.prompts):,} prompts"
    return [
        f"What it supports: the aggregate differs from {tried} listed by more than chance explains. "
        f"Against the closest, it has {_differences(data, closest)}.",
        "What it does not: that no prompt at all could get there, or that the aggregate is better. "
        "A prompt that nobody tried might do it, and whether you want this output is for you to judge.",
        meaning,
    ]


def _differences(data: Measurements, row: int) -> str:
    apart = data.separation(row)
    axes = [axis for axis in np.argsort(-np.abs(apart), kind="stable") if apart[axis]]
    parts = [
        f"{'more' if apart[axis] > 0 else 'less'} {data.dimensions[axis]} "
        f"({percent_text(data.shares[data.aggregate, axis])} against {percent_text(data.shares[row, axis])})"
        for axis in axes[:_MOST_DIMENSIONS]
    ]
    if len(axes) > _MOST_DIMENSIONS:
        parts.append("smaller differences besides")
    return listed(parts)
