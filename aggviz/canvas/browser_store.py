"""What the user's browser keeps, as Python knows it. web/store.js is its other half.

Each change gets a new revision, which the browser keeps too. If the two differ, as in a new session or after a change
in another tab, the next message brings all the entries.
"""

import json
import secrets

from aggviz.drawing.controls import Message


class BrowserStore:
    def __init__(self) -> None:
        self._entries: dict[str, str] = {}
        self._revision: str | None = None
        # None stands for an entry that is to go.
        self._unsent: dict[str, str | None] = {}

    @property
    def is_loaded(self) -> bool:
        return self._revision is not None

    def get(self, key: str) -> str | None:
        return self._entries.get(key)

    def keys_under(self, prefix: str) -> list[str]:
        return sorted(key for key in self._entries if key.startswith(prefix))

    def put(self, key: str, value: str | None) -> None:
        if value != self.get(key):
            self._unsent[key], self._revision = value, secrets.token_hex(8)
            self._take(self._entries)

    def hear(self, message: Message) -> bool:
        """Whether this message has brought the entries afresh."""
        kept = message.get("kept")
        if not kept:
            return False
        if kept["heard"] == self._revision:
            self._unsent.clear()
        if "entries" not in kept:
            return False
        self._take(kept["entries"])
        if not self._unsent:
            self._revision = kept["revision"]
        return True

    def reply(self, *, needed: bool) -> str:
        """To go with each picture. If the entries are `needed` and not here, the browser sends them unprompted."""
        awaited = needed and not self.is_loaded
        return json.dumps({"revision": self._revision, "changes": self._unsent, "awaited": awaited})

    def _take(self, entries: dict[str, str]) -> None:
        self._entries = {key: value for key, value in (entries | self._unsent).items() if value is not None}
