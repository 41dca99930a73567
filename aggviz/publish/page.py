"""A published page's HTML. The first picture comes before the runtime, so that it shows while the rest is read."""

import json
from base64 import b64encode
from collections.abc import Mapping

from aggviz.analysis.scene_analysis import checked
from aggviz.canvas.export import document, report_body, scene_document
from aggviz.canvas.scripts import canvas_style, live_script, report_style
from aggviz.drawing.assets import web_source
from aggviz.drawing.markup import Markup, joined, script_json, tag
from aggviz.lessons.player.screen import lesson_style
from aggviz.publish import pins
from aggviz.publish.assets import Assets
from aggviz.publish.publication import LINK_KEYS, Publication
from aggviz.publish.site import Site

GENERATOR_TAG = '<meta name="generator" content="aggviz publish">'
_NO_SCRIPTS = "Scripts are off here, so this is a report on the page’s first scene. Open it in a browser to drag."
_NO_LESSON = "Scripts are off here, and a lesson needs them. Save this page, and open it in a browser."


def single_page(publication: Publication, assets: Assets) -> str:
    """A page that holds its runtime."""
    encoded = {name: b64encode(data).decode() for name, data in assets.files.items()}
    return page_html(publication, assets, {name: f"data:;base64,{text}" for name, text in encoded.items()})


def page_html(publication: Publication, assets: Assets, addresses: Mapping[str, str]) -> str:
    """`addresses` says where each of the assets' files is."""
    site = Site(publication, None, {})
    # The still picture is what a newcomer sees.
    site.store.hear({"kept": {"heard": "", "revision": "none", "entries": {}}})
    still = tag("div", site.html(), class_="live")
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
        _style(
            canvas_style() + (lesson_style() if publication.lessons else "") + web_source("aggviz.publish", "page.css")
        ),
        _data("settings", settings),
        tag("script", Markup(script)),
    ]
    body = [
        tag("p", id="trouble", class_="trouble", role="alert"),
        # Until it is live, no field may take text that the verdict would then seem to be about.
        tag("main", tag("fieldset", still, disabled=""), id="canvas"),
        _without_scripts(publication),
        tag("p", id="progress", role="status"),
        _footer(assets.licences),
        _data("assets", addresses),
    ]
    if publication.starts_in_lesson:
        return document(site.title, joined(head), joined(body))
    return scene_document(publication.opening, joined(head), joined(body))


def _without_scripts(publication: Publication) -> Markup:
    if publication.starts_in_lesson:
        return tag("noscript", tag("p", _NO_LESSON, class_="trouble"))
    report = report_body(checked(publication.opening), publication.view)
    notice = tag("noscript", tag("p", _NO_SCRIPTS, class_="trouble"))
    return joined([notice, tag("noscript", _style(report_style()), report, id="report")])


def _footer(licences: str) -> Markup:
    credit = "Made with aggviz. It runs in your browser, and sends nothing anywhere."
    return tag("footer", credit, tag("details", tag("summary", "Licences"), tag("pre", licences)))


def _style(css: str) -> Markup:
    return tag("style", Markup(css))


def _data(name: str, value: object) -> Markup:
    return tag("script", script_json(json.dumps(value)), type="application/json", id=name)
