"""Agents, the team, the repair and the goal on a board. Points that coincide all stay visible."""

from collections.abc import Callable
from dataclasses import dataclass

from aggviz.canvas.boards.frames import Amounts
from aggviz.canvas.boards.stage import Stage
from aggviz.drawing import glyphs
from aggviz.drawing.controls import handle, round_button
from aggviz.drawing.markup import Markup, joined, tag
from aggviz.drawing.palette import COHERENT, MUTED, agent_colour
from aggviz.drawing.plane import Spot
from aggviz.drawing.sheet import Sheet
from aggviz.geometry.tolerance import NEGLIGIBLE
from aggviz.text import short_tuple

# Where an output is on a board, or None if it has no place there.
Locate = Callable[[Amounts], Spot | None]
MOST_BADGES = 8
# In pixels, how near is too near: a badge to a badge, a badge to the star or the ring, and the ring to any mark.
_TOGETHER, _COVERING, _CROWDING = 16, 18, 12
# In pixels. A team that has moved no further than this gets no "before" mark.
_UNMOVED = 2
_RIGHT = Spot(1, -0.3)
_UNPIN = "M-4.5 1.5A4.7 4.7 0 1 0 -3 -3.5M-4 -6.5V-2.5H0"


@dataclass(frozen=True)
class Points:
    """The marks of one board, or of one bar."""

    stage: Stage
    sheet: Sheet
    locate: Locate
    draggable: bool = True
    labelled: bool = True
    with_names: bool = True
    with_repair: bool = True
    with_before: bool = True
    # Whether the agents always stand above the other marks, as on a bar.
    raised: bool = False
    clearance: float = 16

    def draw(self) -> None:
        analysis, shows = self.stage.analysis, self.stage.view.shows
        team = self.locate(analysis.team_output) if shows("aggregate") else None
        agents = []
        if shows("agents") and len(analysis.outputs) <= MOST_BADGES:
            agents = [(k, spot) for k, output in enumerate(analysis.outputs) if (spot := self.locate(output))]
        self._before(team)
        # The ring goes underneath, so that a mark inside it can still be pointed at.
        with self.sheet.object("repair"):
            repair = self._repair([spot for _, spot in agents] + ([team] if team else []))
        if team:
            with self.sheet.object("team"):
                self._team(team)
        self._agents(agents, team, repair)
        if repair:
            with self.sheet.object("repair"):
                self._log_repair(repair)
        goal = analysis.resolved.goal
        if goal and shows("goal") and (spot := self.locate(goal)):
            with self.sheet.object("goal"):
                self._put("goal", spot, glyphs.target(), f"Goal {short_tuple(goal)}", analysis.scene.goal or ())
                self._label(spot, "goal", glyphs.INK)

    def _team(self, spot: Spot) -> None:
        analysis = self.stage.analysis
        placed_by_hand = analysis.scene.aggregation.point
        if placed_by_hand is None:
            self.sheet.mark(spot, glyphs.star(), 14, class_="team")
        else:
            self._put("aggregate", spot, glyphs.star(), f"Team {short_tuple(analysis.team_output)}", placed_by_hand)
        self._label(spot, "team", glyphs.INK)

    def _agents(self, agents: list[tuple[int, Spot]], team: Spot | None, repair: Spot | None) -> None:
        clusters: list[list[tuple[int, Spot]]] = []
        together = 2 * glyphs.BADGE_RADIUS if self.raised else _TOGETHER
        for agent, spot in agents:
            near = next((cluster for cluster in clusters if cluster[0][1].distance(spot) < together), None)
            if near is None:
                clusters.append([(agent, spot)])
            else:
                near.append((agent, spot))
        for cluster in clusters:
            home = cluster[0][1]
            # A ring fits round one badge, but not round several.
            marks = [team, repair] if len(cluster) > 1 else [team]
            lift = 0
            if self.raised or any(home.distance(mark) < _COVERING for mark in marks if mark):
                lift = -22 if self.raised else -29
                self.sheet.mark(home, self.sheet.stroke([Spot(0, -11), Spot(0, lift)], MUTED, 1))
            for rank, (agent, spot) in enumerate(cluster):
                seat = home.moved(Spot((rank - (len(cluster) - 1) / 2) * 1.85 * glyphs.BADGE_RADIUS, lift))
                with self.sheet.object(f"agent/{agent}"):
                    self._agent(agent, spot, spot.to(seat))

    def _agent(self, index: int, spot: Spot, offset: Spot) -> None:
        analysis = self.stage.analysis
        agent = analysis.scene.agents[index]
        pinned = agent.output is not None and analysis.model is not None
        glyph = glyphs.shifted(glyphs.badge(index, pinned=pinned), offset.x, offset.y)
        what = f"{analysis.scene.agent_names[index]} {short_tuple(analysis.outputs[index])}"
        description = what if agent.output else f"{what}. Drag to pin it"
        release = round_button(f"unpin/{index}", spot.moved(Spot(24, 16)), _UNPIN, "Unpin this agent", "U")
        entries = agent.output or (*(agent.weights or ()), agent.budget or 0)
        aids = [release] if pinned and not spot.world else []
        self._put(f"outputs/{index}", spot, glyph, description, entries, offset, aids)
        if agent.name and self.labelled and self.with_names:
            self.sheet.label([spot], agent.name, agent_colour(index), _RIGHT, clearance=15, aside=True)

    def _repair(self, taken: list[Spot]) -> Spot | None:
        audit = self.stage.analysis.coherence if self.with_repair and self.stage.view.shows("path") else None
        if audit is None:
            return None
        moved = abs(audit.repaired - audit.assembled).max() > NEGLIGIBLE
        spot = self.locate(audit.repaired.tolist()) if moved else None
        if spot:
            # Raised agents are out of the ring's way, which leaves the last mark: the team, if it is shown.
            neighbours = taken[-1:] if self.raised else taken
            crowded = any(spot.distance(other) < _CROWDING for other in neighbours)
            radius = 19.5 if crowded else 9
            self.sheet.mark(spot, glyphs.ring(radius), radius + 1)
            # A diamond that touches the ring leaves no room for a label of its own.
            log = self._log_spot()
            name = "both repairs" if log and log.distance(spot) < _CROWDING else "repair"
            self._label(spot, name, COHERENT, radius + 5)
        return spot

    def _log_repair(self, repair: Spot) -> None:
        if spot := self._log_spot():
            self.sheet.mark(spot, glyphs.diamond(), 8, class_="log-repair")
            if spot.distance(repair) >= _CROWDING:
                self.sheet.label([spot], "log repair", COHERENT, repair.to(spot).unit(), clearance=10)

    def _log_spot(self) -> Spot | None:
        point = self.stage.analysis.log_repair if self.stage.view.log_repair else None
        return None if point is None else self.locate(point.tolist())

    def _before(self, team: Spot | None) -> None:
        before = self.stage.comparable_before
        if before is None or not self.with_before:
            return
        if self.stage.view.shows("agents"):
            for index, output in enumerate(before.outputs[:MOST_BADGES]):
                if spot := self.locate(output):
                    self.sheet.mark(spot, glyphs.badge(index), opacity=0.45)
        spot = self.locate(before.team_output) if self.stage.view.shows("aggregate") else None
        if spot and (team is None or spot.distance(team) > _UNMOVED):
            self.sheet.line([spot, team or spot], MUTED, 1.5, stroke_dasharray="1 4")
            self.sheet.mark(spot, glyphs.star(), 14, opacity=0.45)
            self._label(spot, "before", MUTED)

    def _put(
        self,
        name: str,
        spot: Spot,
        glyph: Markup,
        description: str,
        entries: tuple[object, ...],
        offset: Spot = Spot(0, 0),
        aids: list[Markup] | None = None,
    ) -> None:
        """A handle if the view allows one, else a mark. `entries` are what a drag would rewrite in the scene."""
        self.sheet.keep_clear(spot.moved(offset), glyphs.BADGE_RADIUS + 1)
        if self.draggable and name.partition("/")[0] in self.stage.view.handles:
            grip = handle(name, spot, glyph, description, locked=self.stage.lock(entries), offset=offset)
            self.sheet.control(tag("g", grip, *(aids or ()), class_="group"))
        else:
            self.sheet.mark(spot, joined([tag("title", description), glyph]))

    def _label(self, spot: Spot, text: str, colour: str, clearance: float = 0) -> None:
        if self.labelled:
            self.sheet.label([spot], text, colour, _RIGHT, clearance=clearance or self.clearance, strong=True)
