"""One drawing of a screen: its title and tools, its list, and its picture."""

from dataclasses import replace

from aggviz.analysis.naming import current_note
from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.canvas.form import Form
from aggviz.canvas.layouts import Layout
from aggviz.canvas.page import canvas_html
from aggviz.canvas.sections.amounts import columns
from aggviz.canvas.sections.parts import unfolder, unless_moving
from aggviz.canvas.tools.buttons import lost_text, reset_button
from aggviz.canvas.tools.remote import remote
from aggviz.canvas.tools.walk_bar import walk_bar
from aggviz.canvas.verdict import verdict_html
from aggviz.canvas.view import View
from aggviz.canvas.walk import WalkStep, walk_steps
from aggviz.canvas.workspace import Workspace
from aggviz.drawing.markup import Markup, joined, tag
from aggviz.quote.scenes import probabilities_only

# The fold that holds the certificates.
WHY = "why"
_FEATURES_IGNORED = "Its amounts are read as probabilities here, and its features are ignored."
_NO_RELATIONS = "This scene has no relations yet. Say how its questions are related, under “Must fit together”."


def shown_view(workspace: Workspace, layout: Layout) -> View:
    return layout.view.aimed_like(workspace.view) if layout.view else workspace.view


class ScreenParts:
    """The screen at one moment."""

    def __init__(self, workspace: Workspace, layout: Layout, *, moving: bool) -> None:
        self.workspace, self.layout = workspace, layout
        self.analysis: SceneAnalysis = workspace.analysis
        if layout.probabilities:
            self.analysis = probabilities_only(workspace.analysis)
        self.view = shown_view(workspace, layout)
        self.steps: list[WalkStep] = []
        self.here = 0
        if workspace.walk is not None and layout.picture and layout.tools:
            self.steps = walk_steps(self.analysis)
            # An edit can shorten the walk.
            self.here = min(workspace.walk, len(self.steps) - 1)
            self.view = replace(self.view, hidden=self.steps[self.here].hidden)
        self.form = Form(workspace, self.view, probabilities=layout.probabilities, moving=moving)

    def controls(self) -> tuple[Markup, Markup, Markup, Markup]:
        """Everything that can be pressed or typed in: above the work, in the list, and over and under the boards."""
        form = self.form
        top = unless_moving(form, self._top)
        listing = self._list() if self.layout.sections and not self.view.presenting else Markup("")
        heading = walk_bar(form, self.steps, self.here) if self.steps else Markup("")
        return top, listing, heading, unless_moving(form, self._below)

    def picture(self, heading: Markup, below: Markup) -> Markup:
        workspace, layout = self.workspace, self.layout
        stage = workspace.stage(replace(self.view, details=self.view.details and WHY in workspace.unfolded))
        stage = replace(stage, changes_only=self.form.moving)
        if layout.probabilities:
            stage = replace(stage, analysis=self.analysis, before=None)
        if layout.probabilities and self.analysis.coherence is None and not heading:
            heading = tag("section", tag("p", _NO_RELATIONS, class_="sentence", role="status"), class_="verdict")
        if layout.heading:
            heading = layout.heading(self.analysis)
        heading = heading or verdict_html(stage, with_answer=bool(layout.tools))
        canvas = canvas_html(stage, heading=heading, below=below, notice=workspace.notice, tabs=bool(layout.tools))
        return tag("div", canvas, class_="stage")

    def _top(self) -> Markup:
        form, layout = self.form, self.layout
        if not layout.tools:
            return Markup("")
        tools = [] if self.view.presenting else [tool(form) for tool in layout.tools]
        line = tag("div", self._title(), tag("div", *tools, class_="toolbar"), class_="top")
        return joined([line, tag("div", form.faults(), lost_text(form)), layout.offer(form) if layout.offer else ""])

    def _title(self) -> Markup:
        scene = self.workspace.scene
        if not self.layout.picture:
            return tag("p", "Scene: ", tag("strong", scene.title or "untitled"), class_="title brief")
        note = _FEATURES_IGNORED if self.layout.probabilities and scene.features else current_note(scene)
        # A note can give the verdict away. It keeps its room, so that the boards stay put.
        veiled = "veiled" if not self.view.shows("verdict") else None
        return tag(
            "p", tag("b", scene.title or "Untitled scene"), " ", tag("span", note, class_=veiled), class_="title"
        )

    def _list(self) -> Markup:
        sections = [draw(self.form) for draw in self.layout.sections]
        grid = f"--columns:{columns(self.form.scene)}"
        return tag("div", *sections, class_="list", role="group", aria_label="The scene", style=grid)

    def _below(self) -> Markup:
        if self.view.presenting:
            return remote(self.form)
        if not (self.layout.tools and self.layout.picture):
            return Markup("")
        label = "Why? The certificates, supports and binding sets" if self.analysis.team else "The numbers, as a table"
        why = unfolder(self.form, WHY, label) if self.view.details and self.view.shows("verdict") else tag("span")
        return tag("div", why, reset_button(self.form), class_="foot")
