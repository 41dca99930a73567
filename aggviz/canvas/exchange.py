"""A screen's answers, for a host that has a plain channel to the browser."""

from collections import deque
from typing import Protocol, TypedDict

from aggviz.canvas.form_state import Download
from aggviz.drawing.controls import Message
from aggviz.drawing.markup import Markup

# Enough for several views of one screen, each with a message in flight.
_REMEMBERED_MESSAGES = 64


class Surface(Protocol):
    """What a host needs of a screen. `Screen` says what each part means."""

    @property
    def base(self) -> str | None: ...
    @property
    def kept(self) -> str | None: ...
    def receive(self, message: Message) -> None: ...
    def follow(self, move: Message) -> Markup: ...
    def html(self) -> Markup: ...
    def offer(self, download: Download | None) -> None: ...


class Reply(TypedDict):
    """What the mounted canvas's `update` takes."""

    html: str
    base: str | None
    kept: str | None
    # The message that this answers.
    receipt: str | None


class Exchange:
    def __init__(self, screen: Surface) -> None:
        self.screen = screen
        self._answered: deque[str] = deque(maxlen=_REMEMBERED_MESSAGES)

    def picture(self) -> Reply:
        """The whole screen, unasked. It saves no file, which only the browser that asked for one should do."""
        self.screen.offer(None)
        return self._reply(self.screen.html(), None)

    def answer(self, message: Message) -> Reply:
        """The browser sends a message again while it waits, but each acts only once."""
        receipt = message["id"]
        if receipt in self._answered:
            return self._reply(self.screen.html(), receipt)
        self._answered.append(receipt)
        if not message.get("done", True):
            return self._reply(self.screen.follow(message), receipt)
        self.screen.receive(message)
        return self._reply(self.screen.html(), receipt)

    def _reply(self, html: str, receipt: str | None) -> Reply:
        return {"html": str(html), "base": self.screen.base, "kept": self.screen.kept, "receipt": receipt}
