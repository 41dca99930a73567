"""The canvas with its tools and its list. A host passes messages to `receive`, and shows what `html` returns."""

from aggviz.canvas.browser_store import BrowserStore
from aggviz.canvas.form import Form
from aggviz.canvas.form_state import Download
from aggviz.canvas.layouts import Layout
from aggviz.canvas.messages import apply_message, checksum, fingerprint
from aggviz.canvas.row_names import RowNames
from aggviz.canvas.screen_parts import ScreenParts, shown_view
from aggviz.canvas.workspace import Workspace
from aggviz.drawing.controls import Message
from aggviz.drawing.markup import Markup, tag


class Screen:
    def __init__(self, workspace: Workspace, layout: Layout, store: BrowserStore | None = None) -> None:
        """A `store` is kept in step with the browser, for tools that the host has added."""
        self.workspace, self.layout, self._store = workspace, layout, store
        self._download = Markup("")
        # The controls as they were last drawn in full.
        self._form: Form | None = None

    @property
    def presenting(self) -> bool:
        return shown_view(self.workspace, self.layout).presenting

    @property
    def base(self) -> str:
        """A name for what is drawn, which each message brings back."""
        return fingerprint(self.workspace)

    @property
    def kept(self) -> str | None:
        """What the browser is to keep."""
        return self._store.reply(needed=False) if self._store else None

    def receive(self, message: Message) -> None:
        if self._store and self._store.hear(message):
            self._form = None
        workspace, state = self.workspace, self.workspace.form
        self.offer(None)
        state.refusals.clear()
        if message["kind"] != "control":
            apply_message(workspace, message)
            return
        workspace.release()
        workspace.notice = ""
        found = self._find(message) if message["base"] == fingerprint(workspace) else None
        if found:
            form, key = found
            form.act(key, message.get("value"))
        elif message.get("typed") and message["value"].strip():
            state.lost.append(message["value"])
        self._form = None
        if state.download:
            self.offer(state.download)
            state.download = None

    def offer(self, download: Download | None) -> None:
        """Have the browser save this file. It goes with every picture until the next message or offer."""
        self._download = download.markup() if download else Markup("")

    def html(self) -> Markup:
        return self._drawn(moving=False)

    def follow(self, move: Message) -> Markup:
        """A quicker answer to a message that is not `done`, for a browser that shows the last answer.

        It leaves out what has not changed, or can wait.
        """
        self.receive(move)
        return self._drawn(moving=True)

    def _drawn(self, *, moving: bool) -> Markup:
        parts = ScreenParts(self.workspace, self.layout, moving=moving)
        top, listing, heading, below = parts.controls()
        self._form = None if moving else parts.form
        picture = parts.picture(heading, below) if self.layout.picture else ""
        work = tag("div", picture, listing, class_="work" if picture and listing else None)
        classes = "screen presenting" if parts.view.presenting else "screen"
        return tag("div", top, work, self._download, class_=classes, spellcheck="false", autocapitalize="off")

    def _find(self, message: Message) -> tuple[Form, str] | None:
        """The control that a message is for, and a form that holds it."""
        workspace, keys = self.workspace, [message["key"]]
        # A restart renames the rows, but a position in the scene that the session began with still holds.
        if message["seen"] == checksum(workspace.form.first):
            keys.append(RowNames.first_key(workspace.form.first, message["place"]))
        drawn = self._form if self._form and self._form.analysis is workspace.analysis else self._controls()
        if key := next(filter(drawn.has, keys), None):
            return drawn, key
        # A restart also shuts the folds.
        for fold in drawn.shut:
            workspace.unfolded.add(fold)
            form = self._controls()
            if key := next(filter(form.has, keys), None):
                return form, key
            workspace.unfolded.remove(fold)
        return None

    def _controls(self) -> Form:
        parts = ScreenParts(self.workspace, self.layout, moving=False)
        parts.controls()
        return parts.form
