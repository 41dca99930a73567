"""What a step shows: the analysis of a scene, the simulated team, or nothing."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict, replace
from difflib import get_close_matches
from typing import Any

from aggviz.analysis.scene_analysis import SceneAnalysis, checked
from aggviz.canvas.view import BOARDS, HANDLES, LAYERS, View
from aggviz.errors import InputError
from aggviz.lessons.lesson import Look, Step
from aggviz.scene.scene import Scene
from aggviz.team_size.simulation.team import RANGES, SimulatedTeam

Picture = SceneAnalysis | SimulatedTeam | None
# What a picture is of, before any analysis.
Subject = Scene | SimulatedTeam | None
# The table of a Dutch book, which has a row for each world.
BET = "bet"
MOST_BET_QUESTIONS = 3
# By their keys in a lesson file, where boards are “panels”.
SCENE_PARTS = {"layers": tuple(LAYERS), "panels": (*BOARDS, BET), "handles": HANDLES}
SIMULATION_PARTS = {"layers": ("curve", "verdict"), "panels": (), "handles": ("centre", *RANGES)}


def start(step: Step) -> Picture:
    return analysed(written_start(step))


def solution(step: Step) -> Picture:
    return analysed(written_solution(step))


def written_start(step: Step) -> Subject:
    return with_changes(step, {})


def written_solution(step: Step) -> Subject:
    return with_changes(step, (step.task and step.task.solution) or {})


def with_changes(step: Step, changes: Mapping[str, Any]) -> Subject:
    """The step's start, with these fields in place of its own."""
    if step.scene:
        return Scene.from_dict(step.scene.to_dict() | dict(changes)) if changes else step.scene
    return None if step.simulation is None else _simulated({**step.simulation, **changes})


def changes_in(step: Step, subject: Subject) -> dict[str, Any]:
    """The inverse of `with_changes`."""
    before, after = fields_of(written_start(step)), fields_of(subject)
    return {name: after.get(name) for name in before | after if before.get(name) != after.get(name)}


def fields_of(subject: Subject) -> dict[str, Any]:
    if isinstance(subject, Scene):
        return subject.to_dict()
    return asdict(subject) if subject else {}


def analysed(subject: Subject) -> Picture:
    return checked(subject) if isinstance(subject, Scene) else subject


def subject_of(picture: Picture) -> Subject:
    return picture.scene if isinstance(picture, SceneAnalysis) else picture


def known_parts(step: Step) -> Mapping[str, tuple[str, ...]]:
    if step.scene:
        return SCENE_PARTS
    return dict.fromkeys(SCENE_PARTS, ()) if step.simulation is None else SIMULATION_PARTS


def shown(step: Step, *, predicting: bool) -> dict[str, tuple[str, ...]]:
    """The layers, boards and handles in use. Until the reader has predicted, nothing can be dragged."""
    usual = {"layers": tuple(filter(View().shows, LAYERS)), "panels": BOARDS, "handles": HANDLES}
    defaults = usual if step.scene else known_parts(step)
    look = step.view or Look()
    hidden: tuple[str, ...] = ()
    if predicting and step.predict:
        hidden = step.predict.hide or ()
    parts = {}
    for part, default in defaults.items():
        chosen = getattr(look, part)
        names = default if chosen is None else chosen
        parts[part] = tuple(name for name in names if name not in hidden)
    if predicting:
        parts["handles"] = ()
    return parts


def view_of(step: Step, *, predicting: bool = False) -> View:
    look, parts, usual = step.view or Look(), shown(step, predicting=predicting), View()
    return replace(
        usual,
        hidden=frozenset(LAYERS).difference(parts["layers"]),
        boards=tuple(board for board in BOARDS if board in parts["panels"]),
        handles=frozenset(parts["handles"]),
        camera=look.camera or usual.camera,
        zoom=look.zoom or usual.zoom,
        axes=look.axes or usual.axes,
        step=look.path_step,
        details=False,
        log_repair=False,
    )


def look_of(view: View) -> Look:
    return Look(
        layers=tuple(filter(view.shows, LAYERS)),
        panels=view.boards,
        camera=view.camera,
        zoom=view.zoom,
        axes=view.axes,
        path_step=view.step,
    )


def check_names(names: Iterable[str], known: Collection[str], kind: str) -> None:
    for name in names:
        if name not in known:
            nearest = get_close_matches(name.lower()[:50], known, 1, cutoff=0)
            cure = f"The nearest known name is “{nearest[0]}”." if nearest else "This picture has none: remove it."
            raise InputError(f"Unknown {kind} “{name}”. {cure}")


def _simulated(written: Mapping[str, object]) -> SimulatedTeam:
    settings = dict(written)
    side = settings.pop("side", 1)
    if side not in (1, -1):
        raise InputError("Write 1 or -1 here.", "side")
    check_names(settings, RANGES, "setting")
    simulated = SimulatedTeam(side=1 if side == 1 else -1)
    for name, value in settings.items():
        low, high = RANGES[name]
        if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
            raise InputError(f"Write a number from {low} to {high} here.", name)
        if name == "team_size" and value % 1 != 0:
            raise InputError("Write a whole number here.", name)
        simulated = simulated.changed(name, value)
    return simulated
