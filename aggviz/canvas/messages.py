"""What the canvas's messages do to a workspace. Nothing here needs Streamlit."""

import zlib
from dataclasses import replace
from fractions import Fraction
from typing import Any

from aggviz.canvas.gestures.drags import dragged
from aggviz.canvas.gestures.walls import Drag
from aggviz.canvas.workspace import Workspace
from aggviz.drawing.plane import Spot
from aggviz.errors import InputError
from aggviz.notation.writing import write_number
from aggviz.scene import edits
from aggviz.scene.scene import Scene


def fingerprint(workspace: Workspace) -> str:
    """A short name for the last finished edit. A message carries it, to say which scene it was made for."""
    return checksum(workspace.scene)


def checksum(scene: Scene) -> str:
    return str(zlib.crc32(scene.compact_json.encode()))


def apply_message(workspace: Workspace, message: dict[str, Any]) -> None:
    """A message made for another scene is ignored: after a restart, the link may already hold its edit."""
    workspace.notice = ""
    try:
        match message["kind"]:
            case "camera":
                turn, tilt, zoom = message["camera"]
                workspace.view = replace(workspace.view, camera=(turn, tilt), zoom=zoom)
            case "step":
                workspace.view = replace(workspace.view, step=message["step"])
            case "action" if message["seen"] == fingerprint(workspace):
                _act(workspace, *message["action"].split("/"))
            case "drag" | "parameter" if message["base"] == fingerprint(workspace):
                _move(workspace, message)
    except InputError as error:
        workspace.notice = error.cause
    if message.get("done"):
        workspace.release()


def _move(workspace: Workspace, message: dict[str, Any]) -> None:
    start = workspace.hold(message["gesture"], message.get("handle", ""))
    if message["kind"] == "parameter":
        _, low, high = start.analysis.resolved.parameters[message["name"]]
        value = min(max(Fraction(f"{float(message['value']):.12g}"), low), high)
        workspace.preview(edits.set_parameter(start.analysis.scene, message["name"], write_number(value)))
    else:
        ends = Spot(*message["start"]), Spot(*message["to"])
        drag = Drag(message["board"], message["handle"], *ends, message["snap"])
        workspace.preview(dragged(start, drag))


def _act(workspace: Workspace, action: str, *numbers: str) -> None:
    analysis, scene, view = workspace.analysis, workspace.scene, workspace.view
    match action, *map(int, numbers):
        case "flip", int(wall):
            workspace.commit(edits.flip_wall(scene, wall))
        case "delete", int(wall):
            workspace.commit(edits.replace_wall(scene, wall, None))
        case "unpin", int(agent):
            workspace.commit(workspace.unpinned(agent))
        case ("load-features",) if analysis.power and analysis.power.features:
            workspace.commit(edits.with_features(scene, analysis.power.features, analysis.outputs))
        case "axis", int(axis), int(feature):
            axes = list(workspace.stage().axes)
            if feature in axes:
                axes[axes.index(feature)] = axes[axis]
            axes[axis] = feature
            workspace.view = replace(view, axes=(axes[0], axes[1]))
