"""The Python that runs in a reader's browser. web/worker.js passes it requests as JSON."""

import json
from collections.abc import Mapping
from typing import Any

from aggviz.canvas.address import BAD_LINK
from aggviz.canvas.exchange import Exchange, Reply
from aggviz.canvas.screen import Screen
from aggviz.canvas.workspace import Workspace
from aggviz.errors import InputError
from aggviz.publish.publication import Publication
from aggviz.scene.links import fits_in_link, pack


class ReadersTab:
    def __init__(self, opening: str) -> None:
        """`opening` holds the `publication`, and the page's `address` and its `query`."""
        given = json.loads(opening)
        self.publication = Publication.from_dict(given["publication"])
        # Why the address could not be opened, until the reader goes on from the scene shown in its place.
        self.trouble = ""
        try:
            self.workspace = Workspace(*self.publication.linked(given["query"]))
        except InputError as error:
            self.workspace = Workspace(self.publication.opening, self.publication.view)
            self.trouble = f"{BAD_LINK} {error}"
        self.exchange = Exchange(Screen(self.workspace, self.publication.layout(given["address"])))

    def respond(self, request: str) -> str:
        """A request is a canvas's `message`, or the `query` that Back or Forward has brought, or neither."""
        asked = json.loads(request)
        if "message" in asked:
            before = self._link()
            reply = self.exchange.answer(asked["message"])
            if self._link() != before:
                self.trouble = ""
        else:
            if "query" in asked:
                self._visit(asked["query"])
            reply = self.exchange.picture()
        return json.dumps(self._with_place(reply))

    def _visit(self, query: Mapping[str, str]) -> None:
        try:
            self.workspace.open(*self.publication.linked(query))
            self.trouble = ""
        except InputError as error:
            self.trouble = f"{BAD_LINK} {error}"

    def _link(self) -> dict[str, str]:
        scene, view = self.workspace.scene, self.workspace.view
        if (scene, view) == (self.publication.opening, self.publication.view):
            return {}
        return view.to_query() | {"scene": pack(scene)}

    def _with_place(self, reply: Reply) -> dict[str, Any]:
        scene = self.workspace.scene
        place = {"link": self._link(), "fits": fits_in_link(scene), "title": scene.title, "trouble": self.trouble}
        return {**reply, **place}
