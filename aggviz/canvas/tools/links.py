"""A menu's links, each with its button to copy it."""

from collections.abc import Mapping
from urllib.parse import urlencode

from aggviz.drawing.markup import Markup, tag
from aggviz.scene.limits import LONGEST_LINK


def link_lines(address: str, query: Mapping[str, str]) -> Markup:
    lines = []
    for label, keys in (("Link", query), ("Link to present", {"present": "1", **query})):
        link = tag("input", type="text", readonly="", value=f"{address}?{urlencode(keys, safe=',')}", aria_label=label)
        lines.append(
            tag("div", tag("b", label), link, tag("button", "Copy", type="button", data_copy=""), class_="line")
        )
    reach = "on this computer" if address.startswith("file:") else "for people who can reach this server"
    return tag("div", *lines, tag("p", f"A link works only {reach}.", class_="small"), class_="links")


def too_long_for_link(kind: str) -> Markup:
    words = f"This {kind} is too long for a link of {LONGEST_LINK:,} characters. Share the file."
    return tag("div", tag("p", words, class_="small"), class_="links")
