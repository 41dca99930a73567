"""What a drag means: a pure function from the scene at its start, and the pointer, to a new scene."""

from fractions import Fraction

from aggviz.canvas.boards.bars import feature_line
from aggviz.canvas.boards.frames import BUDGET_TRIANGLE
from aggviz.canvas.boards.rewards import reward_root, stretch
from aggviz.canvas.boards.stage import Stage
from aggviz.canvas.gestures.snapping import REACH, onto_walls, snap_amount, snap_share, snap_shares
from aggviz.canvas.gestures.walls import Drag, drag_wall, draw_wall
from aggviz.drawing.plane import Spot, hull_order, sides_of
from aggviz.errors import InputError
from aggviz.geometry.exact import Vector, at_budget, ray, with_largest_one
from aggviz.notation.writing import write_number
from aggviz.scene.edits import pin, written
from aggviz.scene.resolve import Prompt
from aggviz.scene.scene import Scene

# How many pixels a quarter turn of a reward's arrow counts as, for snapping.
_QUARTER_TURN = 170
# Two weights are written as whole numbers if neither is then larger than this.
_LARGEST_WHOLE_WEIGHT = 100
# The cosine of about 3.6°: an arrow this nearly square to an edge snaps to the tie.
_NEARLY_SQUARE = 0.998


def dragged(stage: Stage, drag: Drag) -> Scene:
    kind, *indices = drag.handle.split("/")
    analysis, scene = stage.analysis, stage.analysis.scene
    match kind:
        case "draw":
            return draw_wall(stage, drag)
        case "walls":
            _refuse(stage.wall_lock(int(indices[0])))
            return drag_wall(stage, drag, int(indices[0]), indices[1])
        case "features":
            return _drag_feature(stage, drag, int(indices[0]))
        case "rewards":
            return _turn_reward(stage, drag, int(indices[0]))
        case "outputs":
            index = int(indices[0])
            agent, output = scene.agents[index], analysis.outputs[index]
            _refuse(stage.lock(agent.output or (*(agent.weights or ()), agent.budget)))
            return pin(scene, index, output).set(f"agents/{indices[0]}/output", _moved(stage, drag, output))
        case "aggregate":
            _refuse(stage.lock(scene.aggregation.point or ()))
            return scene.set("aggregation/point", _moved(stage, drag, analysis.team_output))
        case _:
            _refuse(stage.lock(scene.goal or ()))
            return scene.set("goal", _moved(stage, drag, analysis.resolved.goal or ()))


def _refuse(lock: str) -> None:
    if lock:
        raise InputError(lock)


def _moved(stage: Stage, drag: Drag, output: Vector) -> list[int | float | str]:
    walls = stage.analysis.resolved.walls if stage.analysis.model else ()
    if drag.board == "triangle":
        return written(at_budget(snap_shares(BUDGET_TRIANGLE.shares(drag.to), walls, drag.snap), sum(output)))
    if drag.board == "space":
        exact, per_pixel = [max(0.0, x) for x in stage.space.slid(output, drag.to)], stage.space.per_pixel
    else:
        exact, per_pixel = stage.quadrant.amounts(drag.to), stage.scales.extent / stage.quadrant.length
    grid = tuple(snap_amount(amount, per_pixel, drag.snap) for amount in exact)
    return written(onto_walls(exact, grid, walls, REACH * per_pixel) if drag.snap else grid)


def _drag_feature(stage: Stage, drag: Drag, dimension: int) -> Scene:
    scene, frame = stage.analysis.scene, stage.feature_frame
    _refuse(stage.lock((scene.features or ())[j][dimension] for j in stage.axes))
    values = [feature_line(stage).value(drag.to)] if drag.board == "line" else frame.amounts(drag.to)
    for feature, value in zip(stage.axes, values, strict=True):
        snapped = snap_amount(value, stage.scales.features[feature] / frame.length, drag.snap)
        scene = scene.set(f"features/{feature}/{dimension}", write_number(snapped))
    return scene


def _turn_reward(stage: Stage, drag: Drag, agent: int) -> Scene:
    scene, prompt = stage.analysis.scene, stage.analysis.resolved.agents[agent]
    assert isinstance(prompt, Prompt)
    _refuse(stage.lock((scene.agents[agent].weights or ())[j] for j in stage.axes))
    step = reward_root(stage, agent).to(drag.to)
    across, up = max(step.x, 0), max(-step.y, 0)
    if across == 0 and up == 0:
        # Weights cannot be negative, so an arrow that points backwards goes to the nearer axis.
        across, up = (1, 0) if step.x > -step.y else (0, 1)
    first, second = stretch(stage, prompt)
    share = snap_share(up / (across + up), _QUARTER_TURN, drag.snap)
    weights: Vector = (1 - share, share * Fraction(f"{first / second:.2g}"))
    if drag.snap and prompt.reward == "linear":
        weights = _nearby_tie(stage, Spot(across, -up).unit()) or weights
    if len(prompt.weights) == 2:
        whole = ray(weights)
        weights = tuple(map(Fraction, whole)) if max(whole) <= _LARGEST_WHOLE_WEIGHT else with_largest_one(weights)
    else:
        weights = at_budget(weights, sum(prompt.weights[j] for j in stage.axes) or max(prompt.weights))
    for feature, weight in zip(stage.axes, weights, strict=True):
        scene = scene.set(f"agents/{agent}/weights/{feature}", write_number(weight))
    return scene


def _nearby_tie(stage: Stage, heading: Spot) -> Vector | None:
    """The exact weights under which an edge of the image ties, if the arrow nearly stands square to one."""
    assert stage.analysis.model is not None
    points = [[features[j] for j in stage.axes] for features in stage.analysis.model.corner_features]
    spots = [stage.feature_frame.spot(point) for point in points]
    rim = hull_order(spots)
    for start, end in sides_of(rim):
        normal = spots[end].to(spots[start]).unit().turned()
        if normal.x > 0 and normal.y < 0 and normal.dot(heading) > _NEARLY_SQUARE:
            return abs(points[start][1] - points[end][1]), abs(points[start][0] - points[end][0])
    return None
