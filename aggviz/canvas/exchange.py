"""A screen's answers, for a host that has a plain channel to the browser."""

from collections import deque
from typing import TypedDict

from aggviz.canvas.messages import fingerprint
from aggviz.canvas.screen import Screen
from aggviz.drawing.controls import Message

# Enough for several views of one screen, each with a message in flight.
_REMEMBERED_MESSAGES = 64


class Reply(TypedDict):
    """What the mounted canvas's `update` takes."""

    html: str
    base: str
    # The message that this answers.
    receipt: str | None


class Exchange:
    def __init__(self, screen: Screen) -> None:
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
        return {"html": str(html), "base": fingerprint(self.screen.workspace), "receipt": receipt}
