"""Menus, which the browser opens and shuts by itself, and the signs on buttons."""

from collections.abc import Callable

from aggviz.canvas.control_set import ControlSet
from aggviz.drawing.markup import Markup, joined, tag

# Strokes on a grid of 24.
_ICONS = {
    "Examples": "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
    "Edit": "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
    "Explore": "M12 4l9 16H3zM12 14v.5",
    "Glossary": "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
    "Lessons": "M2 9l10-5 10 5-10 5zM6 11v6c4 3 8 3 12 0v-6",
    "Reset": "M4 4v5h5M4.5 9a8 8 0 1 1 0 6",
    "Delete": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
    "Layers": "M12 4l9 5-9 5-9-5zM3 14.5l9 5 9-5",
    "Present": "M3 4h18v12H3zM12 16v4M8 20h8",
    "Share": "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
    "Undo": "M9 5L4 10l5 5M4 10h11a5 5 0 0 1 0 10h-3",
    "Redo": "M15 5l5 5-5 5M20 10H9a5 5 0 0 0 0 10h3",
}


def icon(name: str) -> Markup:
    return tag("svg", tag("path", d=_ICONS[name]), viewBox="0 0 24 24", aria_hidden="true", class_="icon")


def icon_and_word(name: str) -> Markup:
    """A narrow screen drops the word."""
    return joined([icon(name), tag("span", name, class_="word")])


def tool(controls: ControlSet, name: str, act: Callable[[], object]) -> Markup:
    return controls.button(name.lower(), icon_and_word(name), act, aria_label=name, data_once="")


def menu(name: str, *content: str) -> Markup:
    identity = f"{name.lower()}-menu"
    opener = tag("button", icon_and_word(name), type="button", popovertarget=identity, aria_label=name)
    return joined([opener, tag("div", *content, id=identity, popover="auto", role="dialog", aria_label=name)])
