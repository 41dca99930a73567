"""A slider for each of the scene's parameters."""

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.canvas.boards.frames import round_step
from aggviz.drawing.markup import Markup, tag
from aggviz.text import number

_MOST_STEPS = 200


def sliders(analysis: SceneAnalysis) -> Markup:
    labelled = []
    for name, (value, low, high) in analysis.resolved.parameters.items():
        step = round_step(float(high - low) / _MOST_STEPS) if high > low else 1
        numbers = {key: repr(float(x)) for key, x in (("min", low), ("max", high), ("step", step), ("value", value))}
        slider = tag("input", type="range", data_parameter=name, aria_label=name, **numbers)
        labelled.append(tag("label", tag("b", f"{name} = {number(value, 4)}"), number(low), slider, number(high)))
    return tag("div", *labelled, class_="sliders")
