"""Everything that one drawing of a scene depends on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.canvas.boards.frames import Amounts, Quadrant, Scales, Space, shares_of
from aggviz.canvas.view import View
from aggviz.drawing.markup import Markup
from aggviz.drawing.sheet import DragMemory, Sheet
from aggviz.elicitation.faces import elicitable_faces
from aggviz.geometry.cone import vertices
from aggviz.geometry.exact import Vector
from aggviz.notation.names import names_in
from aggviz.text import listed


class Held(NamedTuple):
    """The handle being dragged, and the analysis when the drag began."""

    handle: str
    start: SceneAnalysis


class Drawn(NamedTuple):
    """A board, and what it showed: it needs no redrawing while that stays the same."""

    showing: object
    board: "Board"


@dataclass(frozen=True)
class Stage:
    analysis: SceneAnalysis
    view: View
    scales: Scales
    # An earlier scene, to show what has changed.
    before: SceneAnalysis | None = None
    held: Held | None = None
    # Boards and sheets from earlier in this drag, by name.
    drawn: dict[str, Drawn] = field(default_factory=dict, compare=False)
    memories: dict[str, DragMemory] = field(default_factory=dict, compare=False)
    # Whether the browser is known to show the last drawing of this drag.
    changes_only: bool = False
    # Whether it is for a file with no script, which must draw the view's step of the path by itself.
    scriptless: bool = False

    @property
    def size(self) -> int:
        return len(self.analysis.scene.dimensions)

    @property
    def quadrant(self) -> Quadrant:
        return Quadrant((self.scales.extent, self.scales.extent))

    @cached_property
    def space(self) -> Space:
        return Space(self.scales.pivot, self.scales.radius, self.view.camera, self.view.zoom)

    @cached_property
    def axes(self) -> tuple[int, ...]:
        """The features on the feature board."""
        count = len(self.scales.features)
        if max(self.view.axes) < count and len(set(self.view.axes)) == 2:
            return self.view.axes
        return tuple(range(min(count, 2)))

    @property
    def feature_frame(self) -> Quadrant:
        return Quadrant((self.scales.features[self.axes[0]], self.scales.features[self.axes[-1]]))

    @cached_property
    def elicitable(self) -> list[tuple[Vector, ...]]:
        """The vertices of each elicitable face, if that layer is shown."""
        model = self.analysis.model
        return [vertices(face) for face in elicitable_faces(model)] if model and self.view.shows("elicitable") else []

    @property
    def comparable_before(self) -> SceneAnalysis | None:
        return self.before if self.before and len(self.before.scene.dimensions) == self.size else None

    @property
    def fixed_step(self) -> int | None:
        """The step at which the path is to be drawn as stopped, if any."""
        audit, step = self.analysis.coherence, self.view.step
        if not self.scriptless or step is None or not self.view.shows("path") or audit is None or audit.coherent:
            return None
        return min(step, len(audit.path.steps)) if audit.path else None

    @property
    def same_features(self) -> bool:
        """Under other features, the earlier outputs stood elsewhere on the feature board."""
        return self.before is not None and self.before.resolved.features == self.analysis.resolved.features

    def per_budget(self, output: Amounts) -> list[float]:
        """The features on the feature board, for a non-empty output scaled to budget 1."""
        shares, features = shares_of(output), self.analysis.resolved.features or ()
        return [sum(float(entry) * share for entry, share in zip(features[j], shares, strict=True)) for j in self.axes]

    def sheet(self, name: str) -> Sheet:
        memory = self.memories.setdefault(name, DragMemory())
        return Sheet(name, bold=self.view.presenting, memory=memory, changes_only=self.changes_only)

    def board(
        self, name: str, subtitle: str, svg: Markup, notes: Sequence[str] = (), hint: str = "", *, turns: bool = False
    ) -> "Board":
        return Board(name, board_titles(self.analysis)[name], subtitle, svg, list(notes), hint, turns)

    def lock(self, entries: Iterable[object]) -> str:
        """Why a handle for these scene entries cannot be dragged. Empty if it can."""
        used = {name for entry in entries if isinstance(entry, str) for name in names_in(entry)}
        drivers = [name for name in self.analysis.resolved.parameters if name in used]
        return f"This is set by {listed(drivers)}: move the slider, or type a number in its place." if drivers else ""

    def wall_lock(self, wall: int) -> str:
        entry = (self.analysis.scene.constraints or ())[self.analysis.resolved.wall_entries[wall]]
        return self.lock([entry] if isinstance(entry, str) else entry)


@dataclass(frozen=True)
class Board:
    name: str
    title: str
    subtitle: str
    svg: Markup
    # What could not be drawn, and why.
    notes: list[str] = field(default_factory=list)
    hint: str = ""
    # Whether it has a camera, to turn and zoom.
    turns: bool = False


def board_titles(analysis: SceneAnalysis) -> dict[str, str]:
    """The boards that a scene has, by name."""
    size, has_features = len(analysis.scene.dimensions), analysis.model is not None
    titles = {}
    if has_features or size != 3:
        titles["outputs"] = "Outputs"
    if size == 3:
        titles["space"] = "In space"
    elif has_features and size > 3 and analysis.resolved.walls:
        titles["space"] = "At the wall"
    if has_features:
        titles["features"] = "What prompts see"
    return titles


def path_board(analysis: SceneAnalysis) -> str:
    """The name of the board that shows the repair's path."""
    return "space" if len(analysis.scene.dimensions) == 3 else "outputs"
