"""Rewards on the feature board: an arrow to turn, the level line that it pushes, and a tick at each tie."""

from dataclasses import replace
from math import exp

from aggviz.canvas.boards.stage import Stage
from aggviz.drawing.controls import handle
from aggviz.drawing.glyphs import knob
from aggviz.drawing.markup import tag
from aggviz.drawing.palette import agent_colour
from aggviz.drawing.plane import Spot, sides_of
from aggviz.drawing.sheet import Sheet
from aggviz.geometry.exact import floats, with_largest_one
from aggviz.geometry.tolerance import NEGLIGIBLE
from aggviz.scene.resolve import Prompt
from aggviz.text import short_tuple

# In pixels: the length of an arrow, and how far its level line reaches each way.
_ARROW = 52
_LEVEL = 38
# A tip this near another is moved on. A second tip this far from the first gets its own label.
_TIPS_TOGETHER, _TIPS_APART = 13, 50


def reward_root(stage: Stage, agent: int) -> Spot:
    """Where an agent's arrow starts. While it is held it stays put, even if the agent's optimum jumps."""
    if stage.held and stage.held.handle == f"rewards/{agent}":
        stage = replace(stage, analysis=stage.held.start)
    output = stage.analysis.outputs[agent]
    return stage.feature_frame.spot(stage.per_budget(output) if any(output) else (0, 0))


def stretch(stage: Stage, prompt: Prompt) -> list[float]:
    """What each weight is multiplied by on the board. A weakest-link reward is a direction, the others a slope."""
    return [1 / extent if prompt.reward == "weakest" else extent for extent in stage.feature_frame.extents]


def draw_rewards(stage: Stage, sheet: Sheet, image: list[Spot]) -> None:
    if not stage.view.shows("agents"):
        return
    tips: list[Spot] = []
    for agent, prompt in enumerate(stage.analysis.resolved.agents):
        if isinstance(prompt, Prompt):
            with sheet.object(f"agent/{agent}"):
                tips.append(_draw_reward(stage, sheet, agent, prompt, image, tips))


def _draw_reward(stage: Stage, sheet: Sheet, agent: int, prompt: Prompt, image: list[Spot], tips: list[Spot]) -> Spot:
    """Returns the arrow's tip, which keeps clear of the earlier `tips`."""
    analysis = stage.analysis
    colour, root = agent_colour(agent), reward_root(stage, agent)
    weights = floats(with_largest_one([prompt.weights[j] for j in stage.axes]))
    across, up = (weight * factor for weight, factor in zip(weights, stretch(stage, prompt), strict=True))
    heading = Spot(across, -up).unit()
    tip = root.moved(heading, _ARROW) if any(weights) else root.moved(Spot(-22, 22))
    while any(tip.distance(other) < _TIPS_TOGETHER for other in tips):
        tip = tip.moved(heading if any(weights) else Spot(-1, 0), 14)
    if any(weights):
        weighs_unseen = any(weight for j, weight in enumerate(prompt.weights) if j not in stage.axes)
        if any(analysis.outputs[agent]) and not weighs_unseen:
            sheet.line(_level_line(stage, agent, prompt, heading), colour, 1.2, stroke_dasharray="5 4")
        sheet.arrow(root, tip.moved(heading, -4), colour, 2.4)
    sheet.keep_clear(tip, 7)
    if not tips or (len(tips) == 1 and tips[0].distance(tip) > _TIPS_APART):
        sheet.label([tip], "reward", colour, heading, clearance=9, aside=True)
    if "rewards" in stage.view.handles:
        scene = analysis.scene
        description = f"Reward of {scene.agent_names[agent]} {short_tuple(prompt.weights)}"
        locked = stage.lock((scene.agents[agent].weights or ())[j] for j in stage.axes)
        grip = handle(f"rewards/{agent}", tip, knob(colour, 5.5), description, locked=locked)
        ties = _tie_headings(image) if prompt.reward == "linear" else []
        ticks = [
            sheet.stroke([root.moved(tie, _ARROW - 12), root.moved(tie, _ARROW + 12)], colour, 1.5, class_="aid")
            for tie in ties
        ]
        sheet.control(tag("g", grip, *ticks, class_="group control"))
    return tip


def _tie_headings(image: list[Spot]) -> list[Spot]:
    """The rewards under which a whole edge ties: the outward normals that point up and to the right."""
    normals = [end.to(start).unit().turned() for start, end in sides_of(image)]
    return [normal for normal in normals if normal.x > NEGLIGIBLE and normal.y < -NEGLIGIBLE]


def _level_line(stage: Stage, agent: int, prompt: Prompt, heading: Spot) -> list[Spot]:
    """Points near the agent's optimum with the same reward."""
    frame = stage.feature_frame
    features = stage.per_budget(stage.analysis.outputs[agent])
    here = frame.spot(features)
    first, second = floats(with_largest_one([prompt.weights[j] for j in stage.axes]))
    if prompt.reward == "linear" or not (first and second and all(features)):
        return [here.moved(heading.turned(), side * _LEVEL) for side in (-1, 1)]
    if prompt.reward == "weakest":
        level = min(features[0] / first, features[1] / second)
        elbow = frame.spot((level * first, level * second))
        return [Spot(elbow.x, here.y - _LEVEL), elbow, Spot(here.x + _LEVEL, elbow.y)]
    curve = [
        frame.spot((features[0] * exp(t * second / 10), features[1] * exp(-t * first / 10))) for t in range(-20, 21)
    ]
    return [spot for spot in curve if spot.distance(here) < 2 * _LEVEL]
