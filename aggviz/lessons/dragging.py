"""What a step lets its reader drag, and whether a picture differs from its start in nothing else."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from math import isclose
from typing import Any

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.canvas.boards.draw import draw_boards
from aggviz.canvas.boards.stage import Stage
from aggviz.canvas.view import HANDLES, View
from aggviz.canvas.workspace import Workspace
from aggviz.geometry.exact import Vector
from aggviz.geometry.tolerance import CLOSE
from aggviz.lessons.lesson import Step
from aggviz.lessons.pictures import Picture, changes_in, known_parts, shown, subject_of, view_of
from aggviz.scene.scene import Scene

# Users' text is escaped, so it cannot hold a tag that this would match.
_GRIP = re.compile(r'<[^<>]* data-(?:handle|grab)="([a-z]+)[^<>]*>')
_MOVED_BY_CENTRE = ("bias", "shared", "side")


def on_offer(step: Step) -> list[str]:
    """The kinds of handle that the step's picture would have, if all were allowed."""
    if step.scene is None:
        return list(known_parts(step)["handles"])
    _, boards = _handles(step.scene, replace(view_of(step), handles=frozenset(HANDLES)))
    return [kind for kind in HANDLES if kind in boards]


def draggable(step: Step) -> list[str]:
    return [kind for kind in on_offer(step) if kind in shown(step, predicting=False)["handles"]]


def forbidden_change(step: Step, picture: Picture) -> str:
    """The first field that has changed in a way that no allowed drag gives. Empty if there is none."""
    changes, kinds = changes_in(step, subject_of(picture)), draggable(step)
    if step.scene and isinstance(picture, SceneAnalysis):
        allowed = _with_allowed_changes(step.scene, view_of(step), picture, kinds)
        return next((field for field, value in changes.items() if value != allowed.get(field)), "")
    free = [*kinds, *(_MOVED_BY_CENTRE if "centre" in kinds else ())]
    return next((field for field in changes if field not in free), "")


@lru_cache(maxsize=64)
def _handles(scene: Scene, view: View) -> tuple[Stage, dict[str, set[str]]]:
    """For each kind of handle that is drawn and not locked, the boards that have one."""
    stage = Workspace(scene, view).stage()
    boards: dict[str, set[str]] = {"parameters": set()} if scene.parameters else {}
    for board in draw_boards(stage):
        for grip in _GRIP.finditer(board.svg):
            if " data-locked=" not in grip[0]:
                boards.setdefault("walls" if grip[1] == "draw" else grip[1], set()).add(board.name)
    return stage, boards


def _with_allowed_changes(start: Scene, view: View, now: SceneAnalysis, kinds: Sequence[str]) -> dict[str, Any]:
    """The start's fields, with each of the present entries that an allowed drag can have written."""
    stage, boards = _handles(start, replace(view, handles=frozenset(HANDLES)))
    before, allowed, written = stage.analysis, start.to_dict(), now.scene.to_dict()

    def can_move(kind: str, old: Vector, new: Vector) -> bool:
        """A drag in the triangle cannot change the sum."""
        only_in_triangle = boards.get(kind) == {"outputs"} and stage.size == 3
        return kind in kinds and (not only_in_triangle or isclose(sum(old), sum(new), rel_tol=CLOSE))

    def unless_locked(old: list[Any], new: list[Any]) -> list[Any]:
        return [entry if stage.lock([entry]) else other for entry, other in zip(old, new, strict=False)]

    if "walls" in kinds:
        allowed["constraints"] = written.get("constraints")
    if "parameters" in kinds:
        for name, (_, low, high) in before.resolved.parameters.items():
            if name in now.resolved.parameters and low <= now.resolved.parameters[name].value <= high:
                allowed["parameters"][name] = written["parameters"][name]
    if can_move("aggregate", before.team_output, now.team_output):
        allowed["aggregation"]["point"] = written["aggregation"].get("point")
    if now.resolved.goal and can_move("goal", before.resolved.goal or (), now.resolved.goal):
        allowed["goal"] = written["goal"]
    if "features" in kinds:
        for index, (old, new) in enumerate(zip(allowed["features"], written.get("features", ()), strict=False)):
            allowed["features"][index] = unless_locked(old, new)
    for index, (was, agent) in enumerate(zip(allowed["agents"], written["agents"], strict=False)):
        is_locked = stage.lock(was.get("output") or [*was["weights"], was.get("budget")])
        if "rewards" in kinds and "weights" in was and "weights" in agent:
            was["weights"] = unless_locked(was["weights"], agent["weights"])
        elif "output" in agent and not is_locked and can_move("outputs", before.outputs[index], now.outputs[index]):
            allowed["agents"][index] = {key: was[key] for key in ("name",) if key in was} | {"output": agent["output"]}
    return allowed
