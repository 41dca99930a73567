"""What the fields remember that is no part of the scene."""

import secrets
from base64 import b64encode
from dataclasses import dataclass, field
from typing import NamedTuple

from aggviz.canvas.row_names import RowNames
from aggviz.drawing.markup import Markup, tag
from aggviz.scene.scene import Scene


class Draft(NamedTuple):
    """Text that could not be used. It stays in its field until it is mended or discarded."""

    text: str
    # Why `scene` refuses it. Empty if another edit has cured it.
    fault: str
    scene: Scene


class Download(NamedTuple):
    name: str
    content: str | bytes

    def markup(self) -> Markup:
        """The browser saves the file once, however often this is drawn."""
        content = self.content.encode() if isinstance(self.content, str) else self.content
        serial = secrets.token_hex(8)
        return tag("div", data_download=self.name, data_content=b64encode(content).decode(), data_serial=serial)


@dataclass
class FormState:
    # The scene that the fields first showed. After a restart, waiting messages were made for this one.
    first: Scene
    rows: RowNames = field(default_factory=RowNames)
    # These two are by the key of the control. A refusal lasts until the next message.
    drafts: dict[str, Draft] = field(default_factory=dict)
    refusals: dict[str, str] = field(default_factory=dict)
    # Typed text whose field had gone when it arrived.
    lost: list[str] = field(default_factory=list)
    # A file for the browser to save. It too lasts until the next message.
    download: Download | None = None
    # Where each long list's page starts.
    pages: dict[str, int] = field(default_factory=dict)
    # The relation that is being put together: its kind, and its questions in order.
    picked_kind: str = ""
    picked: list[str] = field(default_factory=list)
    # Share's figure: its one board, or else all that are shown, and whether it goes without the title.
    figure_board: str = ""
    bare_figure: bool = False
