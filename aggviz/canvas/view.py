"""How a scene is looked at. Explore, lessons and presenting are the same canvas under different Views."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import isfinite

# In the order in which a presenter reveals them.
LAYERS = {
    "cone": "Walls and feasible cone",
    "elicitable": "What one agent can reach",
    "agents": "Agents and their rewards",
    "binding": "Binding walls",
    "aggregate": "The team’s output",
    "construction": "How the rule makes it",
    "mechanisms": "Mechanisms and certificates",
    "verdict": "Verdict",
    "polytope": "Probabilities that fit",
    "path": "Repair and its path",
    "reach": "What each rule can add",
    "goal": "Goal",
}
BOARDS = ("outputs", "space", "features")
# "walls" covers drawing, moving, flipping and deleting them.
HANDLES = ("walls", "features", "rewards", "outputs", "aggregate", "goal", "parameters")
_LEAST_ZOOM, _MOST_ZOOM = 0.5, 8.0


@dataclass(frozen=True)
class View:
    hidden: frozenset[str] = frozenset({"reach"})
    # Degrees: round the vertical axis, and above the floor.
    camera: tuple[float, float] = (16.0, 25.0)
    zoom: float = 1.0
    # How many steps of the path are shown. None shows all.
    step: int | None = None
    # The two features on the feature board.
    axes: tuple[int, int] = (0, 1)
    boards: tuple[str, ...] = BOARDS
    handles: frozenset[str] = frozenset(HANDLES)
    # Whether the certificates and the table of binding sets stand under the boards.
    details: bool = True
    presenting: bool = False
    # Whether the repair under the log score stands beside the usual one.
    log_repair: bool = True

    def shows(self, layer: str) -> bool:
        return layer not in self.hidden

    def aimed_like(self, other: "View") -> "View":
        """With what a reader has chosen in `other`: the camera, the step of the path and the features shown."""
        return replace(self, camera=other.camera, zoom=other.zoom, step=other.step, axes=other.axes)

    def to_query(self) -> dict[str, str]:
        """The link's keys for whatever differs from the default view."""
        default = View()._as_text()
        return {key: text for key, text in self._as_text().items() if text != default[key]}

    @classmethod
    def from_query(cls, query: Mapping[str, str]) -> "View":
        """A value that cannot be read keeps its default: the scene matters more than the angle."""
        view = cls(presenting=query.get("present") == "1")
        if "layers" in query:
            view = replace(view, hidden=frozenset(LAYERS).difference(query["layers"].split(",")))
        named = query.get("panels", "").split(",")
        if boards := tuple(board for board in BOARDS if board in named):
            view = replace(view, boards=boards)
        camera, zoom, axes, step = (_numbers(query.get(key, "")) for key in ("camera", "zoom", "axes", "step"))
        if len(camera) == 2:
            view = replace(view, camera=(camera[0], max(-90.0, min(90.0, camera[1]))))
        if zoom:
            view = replace(view, zoom=max(_LEAST_ZOOM, min(_MOST_ZOOM, zoom[0])))
        if len(axes) == 2:
            view = replace(view, axes=(abs(int(axes[0])), abs(int(axes[1]))))
        if step:
            view = replace(view, step=abs(int(step[0])))
        return view

    def _as_text(self) -> dict[str, str]:
        return {
            "layers": ",".join(filter(self.shows, LAYERS)) or "none",
            "panels": ",".join(self.boards),
            "camera": ",".join(f"{angle:.4g}" for angle in self.camera),
            "zoom": f"{self.zoom:.3g}",
            "axes": ",".join(map(str, self.axes)),
            "step": "" if self.step is None else str(self.step),
            "present": "1" if self.presenting else "",
        }


QUERY_KEYS = tuple(View()._as_text())


def _numbers(text: str) -> list[float]:
    try:
        return [number for number in map(float, text.split(",")) if isfinite(number)]
    except ValueError:
        return []
