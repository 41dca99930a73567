"""The Python that runs in a reader's browser. web/worker.js passes it requests as JSON."""

import json

from aggviz.canvas.exchange import Exchange
from aggviz.publish.publication import Publication
from aggviz.publish.site import Site


class ReadersTab:
    def __init__(self, opening: str) -> None:
        """`opening` holds the `publication`, and the page's `address` and its `query`."""
        given = json.loads(opening)
        self.site = Site(Publication.from_dict(given["publication"]), given["address"], given["query"])
        self.exchange = Exchange(self.site)

    def respond(self, request: str) -> str:
        """A request is a canvas's `message`, or the `query` that Back or Forward has brought, or neither."""
        asked, site = json.loads(request), self.site
        if "query" in asked:
            site.visit(asked["query"])
        reply = self.exchange.answer(asked["message"]) if "message" in asked else self.exchange.picture()
        place = {"link": site.link, "fits": site.fits_in_link, "title": site.title, "trouble": site.trouble}
        return json.dumps({**reply, **place})
