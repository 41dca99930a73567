"""Outputs as rows of numbers, in columns that the agents, the team and the repair share."""

from collections.abc import Callable, Collection, Sequence
from fractions import Fraction

from aggviz.canvas.form import Form
from aggviz.canvas.sections.parts import in_order
from aggviz.drawing.markup import Markup, joined, tag
from aggviz.geometry.exact import Vector
from aggviz.notation.writing import read_entry, read_list, write_list
from aggviz.scene import edits
from aggviz.scene.scene import Row, Scene
from aggviz.text import number, shortened

# With more dimensions, an output is one field.
_MOST_COLUMNS = 4
# In pixels of the narrowest list: a row, the most that its numbers take, and a column's least and most.
_ROW, _ALL_COLUMNS, _NARROW, _WIDE = 268, 186, 46, 84
_LETTER = 6
# In characters. The table under the boards has the rest.
_LONGEST_ROW = 120


def columns(scene: Scene) -> str:
    """The grid of a row: a name, then a column for each dimension, as wide as its name needs."""
    if len(scene.dimensions) > _MOST_COLUMNS:
        return "minmax(0,1fr)"
    widths = [min(max(_NARROW, _LETTER * len(name) + 4), _WIDE) for name in scene.dimensions]
    squeeze = min(1, _ALL_COLUMNS / sum(widths))
    shares = [_ROW - squeeze * sum(widths), *(squeeze * width for width in widths)]
    return " ".join(f"minmax(0,{share:.0f}fr)" for share in shares)


def column_heads(scene: Scene) -> Markup:
    if len(scene.dimensions) > _MOST_COLUMNS:
        return tag("p", in_order(scene.dimensions), class_="small")
    heads = (tag("span", name, title=name) for name in scene.dimensions)
    return tag("div", tag("span"), *heads, class_="amounts heads")


def typed_amounts(
    form: Form,
    path: str,
    who: str,
    output: Vector,
    written: Row | None,
    store: Callable[[list[int | float | str]], Scene],
    unused: Collection[int] = (),
) -> Markup:
    """Fields for an output, which was `written` or else worked out. Amounts that are not retyped stay exact."""
    shown = [str(entry) for entry in written] if written else [_plain(value) for value in output]

    def exact() -> list[int | float | str]:
        return list(written) if written else edits.written(output)

    def edit_all(text: str) -> Scene:
        entries = read_list(text)
        if len(entries) == len(shown):
            entries = [old if str(new) == seen else new for new, old, seen in zip(entries, exact(), shown, strict=True)]
        return store(entries)

    def cell(index: int, name: str) -> Markup:
        def edit(text: str) -> Scene:
            entries = exact()
            entries[index] = read_entry(text)
            return store(entries)

        look = "unused" if index in unused else None
        return form.text(f"{path}/{index}", f"{who}: {name}", shown[index], edit, class_=look)

    if len(shown) > _MOST_COLUMNS:
        return form.text(path, f"{who}: all amounts", write_list(shown), edit_all, class_="all")
    return joined(cell(index, name) for index, name in enumerate(form.scene.dimensions))


def fixed_amounts(values: Sequence[Fraction | float]) -> Markup:
    return _cells([_plain(value) for value in values])


def hidden_amounts(form: Form) -> Markup:
    """In place of numbers that would give away a layer that is still to come."""
    return _cells(["?"] * len(form.scene.dimensions))


def _cells(texts: Sequence[str]) -> Markup:
    if len(texts) > _MOST_COLUMNS:
        return tag("span", shortened(write_list(texts), _LONGEST_ROW), class_="cell all")
    return joined(tag("span", text, class_="cell") for text in texts)


def _plain(value: Fraction | float) -> str:
    """Without the commas of a large number, which would split it when it is read back."""
    return number(value).replace(",", "")
