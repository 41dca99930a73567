"""A published page's HTML. The first picture comes before the runtime, so that it shows while the rest is read."""

import json
from base64 import b64encode
from collections.abc import Mapping

from aggviz.canvas.export import report_body, scene_document
from aggviz.canvas.screen import Screen
from aggviz.canvas.scripts import canvas_style, live_script, report_style
from aggviz.canvas.workspace import Workspace
from aggviz.drawing.assets import web_source
from aggviz.drawing.markup import Markup, joined, script_json, tag
from aggviz.publish import pins
from aggviz.publish.assets import Assets
from aggviz.publish.publication import LINK_KEYS, Publication

GENERATOR_TAG = '<meta name="generator" content="aggviz publish">'
_NO_SCRIPTS = "Scripts are off here, so this is a report on the page’s first scene. Open it in a browser to drag."


def single_page(publication: Publication, assets: Assets) -> str:
    """A page that holds its runtime."""
    encoded = {name: b64encode(data).decode() for name, data in assets.files.items()}
    return page_html(publication, assets, {name: f"data:;base64,{text}" for name, text in encoded.items()})


def page_html(publication: Publication, assets: Assets, addresses: Mapping[str, str]) -> str:
    """`addresses` says where each of the assets' files is."""
    workspace = Workspace(publication.opening, publication.view)
    still = tag("div", Screen(workspace, publication.layout(None)).html(), class_="live")
    report = joined([_style(report_style()), report_body(workspace.analysis, publication.view)])
    settings = {
        "publication": publication.to_dict(),
        "linkKeys": LINK_KEYS,
        "abi": pins.ABI,
        "bytes": sum(map(len, assets.files.values())),
        "worker": web_source("aggviz.publish", "python.js", "worker.js"),
    }
    script = live_script() + web_source("aggviz.publish", "address.js", "download.js", "page.js")
    head = [
        Markup(GENERATOR_TAG),
        _style(canvas_style() + web_source("aggviz.publish", "page.css")),
        _data("settings", settings),
        tag("script", Markup(script)),
    ]
    body = [
        tag("p", id="trouble", class_="trouble", role="alert"),
        # Until it is live, no field may take text that the verdict would then seem to be about.
        tag("main", tag("fieldset", still, disabled=""), id="canvas"),
        tag("noscript", tag("p", _NO_SCRIPTS, class_="trouble")),
        tag("noscript", report, id="report"),
        tag("p", id="progress", role="status"),
        _footer(assets.licences),
        _data("assets", addresses),
    ]
    return scene_document(publication.opening, joined(head), joined(body))


def _footer(licences: str) -> Markup:
    credit = "Made with aggviz. It runs in your browser, and sends nothing anywhere."
    return tag("footer", credit, tag("details", tag("summary", "Licences"), tag("pre", licences)))


def _style(css: str) -> Markup:
    return tag("style", Markup(css))


def _data(name: str, value: object) -> Markup:
    return tag("script", script_json(json.dumps(value)), type="application/json", id=name)
