"""What the list's sections share."""

from collections.abc import Callable
from functools import partial
from typing import Any

from aggviz.canvas.form import Edit, Form, labelled
from aggviz.drawing.markup import Markup, joined, tag
from aggviz.notation.names import write_name
from aggviz.notation.writing import read_entry, read_list, write_list
from aggviz.scene.renaming import rename
from aggviz.scene.scene import Scene

# Draws one part of a screen: a section of the list, or a tool.
Part = Callable[[Form], Markup]
_PER_PAGE = 10


def section(title: str, meaning: str, *rows: str) -> Markup:
    return tag("section", tag("h2", title, " ", tag("span", meaning)), *rows, data_row=title)


def fold(form: Form, title: str, meaning: str, draw: Part) -> Markup:
    """A section that is shut until it is wanted."""
    summary = joined([tag("b", title), " ", tag("span", meaning)])
    return unless_moving(form, lambda: folded(form, title, summary, draw), class_="fold", data_row=title)


def folded(form: Form, path: str, summary: str, draw: Part) -> Markup:
    is_open = form.state.rows.key(path) in form.workspace.unfolded
    return joined([unfolder(form, path, summary), tag("div", draw(form)) if is_open else ""])


def unfolder(form: Form, path: str, summary: str) -> Markup:
    """The button that opens and shuts a fold. Python knows which are open, so that it draws no others."""
    key, unfolded = form.state.rows.key(path), form.workspace.unfolded
    toggle = partial(unfolded.symmetric_difference_update, {key})
    if key not in unfolded:
        form.shut.append(key)
    return form.button(f"{path}/fold", summary, toggle, aria_expanded=str(key in unfolded).lower(), data_once="")


def unless_moving(form: Form, draw: Callable[[], str], **attributes: str) -> Markup:
    """A `div` round what can wait for the end of a drag. Till then, the browser keeps the one that it has."""
    return tag("div", data_unchanged="", **attributes) if form.moving else tag("div", draw(), **attributes)


def adder(form: Form, field: str, label: str, edit: Callable[[], Scene]) -> Markup:
    """The plus sign beside a section's title."""
    button = form.edit_button(f"{field}/add", "+", edit, class_="sign", **labelled(label))
    return tag("div", button, form.faults(), class_="adder")


def new_entries(form: Form, field: str, noun: str, hint: str, add: Edit, *beside: Part) -> Markup:
    """An empty field that adds to a list, under a row for each text that it could not add."""
    path, rows = f"{field}/new", []
    for own in form.unplaced(path):
        rows.append(form.row(own, form.text(own, f"{noun.capitalize()} to mend", "", add, entry=path)))
    typed = form.text(path, f"New {noun}", "", add, placeholder=hint, fresh=True)
    return joined([*rows, form.row(path, typed, *(draw(form) for draw in beside), class_="line new")])


def paged(form: Form, noun: str, count: int, draw: Callable[[int], Markup], heads: str = "") -> Markup:
    """A long list shows ten rows at a time."""
    if count <= _PER_PAGE:
        return joined([heads, *map(draw, range(count))])

    def turn(start: str) -> None:
        form.state.pages[noun] = int(start)

    starts = range(0, count, _PER_PAGE)
    first = min(form.state.pages.get(noun, 0), starts[-1])
    names = {str(start): f"{noun} {start + 1} to {min(start + _PER_PAGE, count)} of {count}" for start in starts}
    pager = form.row(f"page/{noun}", form.choice(f"page/{noun}", f"{noun} shown", str(first), names, turn))
    return joined([pager, heads, *map(draw, range(first, min(first + _PER_PAGE, count)))])


def captioned(caption: str, control: Markup) -> Markup:
    return tag("label", tag("span", caption), control, class_="captioned")


def words(form: Form, path: str, label: str, value: str | None, **attributes: Any) -> Markup:
    return form.text(path, label, value or "", lambda text: form.scene.set(path, text.strip() or None), **attributes)


def number(form: Form, path: str, label: str, value: object) -> Markup:
    return form.text(path, label, str(value), lambda text: form.scene.set(path, read_entry(text)))


def numbers(form: Form, path: str, label: str, values: Any, *, if_empty: str | None = None) -> Markup:
    """With `if_empty`, which is then its placeholder, the entry is optional."""

    def edit(text: str) -> Any:
        return form.scene.set(path, None if if_empty and not text.strip() else read_list(text))

    return form.text(path, label, write_list(values or ()), edit, placeholder=if_empty)


def renamer(form: Form, old: str) -> Edit:
    return lambda text: rename(form.scene, old, text.strip())


def in_order(names: tuple[str, ...]) -> str:
    return ", ".join(names) if len(names) <= 8 else f"all {len(names)} in order"


def first_and_last(names: tuple[str, ...]) -> tuple[str, str]:
    """Two names for a placeholder's example, as the user would type them."""
    return write_name(names[0]), write_name(names[-1])
