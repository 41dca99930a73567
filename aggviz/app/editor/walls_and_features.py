"""Typing the space of outputs: dimensions, walls and features."""

from functools import partial

import streamlit as st

from aggviz.app.editor.widgets import ADD, HIDDEN, first_and_last, heading, in_order, one_row, paged, renamer
from aggviz.app.fields import Fields
from aggviz.notation.writing import read_list, write_list
from aggviz.scene import edits
from aggviz.scene.scene import Scene


def dimensions(fields: Fields, noun: str = "dimension") -> None:
    names = fields.scene.dimensions
    heading(f"{noun.capitalize()}s", "What an output is made of." if noun == "dimension" else "Each is true or false.")
    with one_row():
        for index in paged(len(names), noun):
            path = f"dimensions/{index}"
            with st.container(horizontal=True, gap="xsmall", width=190, vertical_alignment="center"):
                fields.text(path, f"{noun.capitalize()} {index + 1}", names[index], renamer(names[index]), **HIDDEN)
                removal = partial(edits.remove_dimension, index=index)
                fields.remove(path, f"this {noun}", removal, allowed=len(names) > 1)
        fields.button("add/dimensions", noun.capitalize(), edits.add_dimension, **ADD)
    fields.show_faults()


def walls(fields: Fields) -> None:
    def entry(text: str) -> object:
        is_list = "," in text and not any(sign in text for sign in "<>=≤≥")
        return read_list(text) if is_list else text.strip()

    def rewrite(path: str, scene: Scene, text: str) -> Scene:
        return scene.set(path, entry(text) if text.strip() else None)

    heading("Walls", "What the model cannot do. A comparison of dimensions, or a row of C such as 1, 1, -2.")
    sources = fields.workspace.analysis.resolved.wall_entries
    for index, written in enumerate(fields.scene.constraints or ()):
        path = f"constraints/{index}"
        with one_row():
            text = written if isinstance(written, str) else write_list(written)
            fields.text(path, f"Wall {index + 1}", text, partial(rewrite, path), **HIDDEN)
            flip = partial(edits.flip_wall, wall=sources.index(index))
            fields.button(f"flip/{path}", "Flip", flip, type="tertiary", disabled=sources.count(index) > 1)
            fields.remove(path, "this wall", partial(Scene.set, path=path, value=None))
        fields.show_faults()
    first, last = first_and_last(fields.scene.dimensions)
    fields.text(
        "constraints/new",
        "New wall",
        "",
        lambda scene, text: edits.append(scene, "constraints", entry(text)) if text.strip() else scene,
        placeholder=f"Type a new wall, such as {first} <= 2 {last}",
        **HIDDEN,
    )
    fields.show_faults()


def features(fields: Fields) -> None:
    def rename(index: int, scene: Scene, text: str) -> Scene:
        named = scene.set("feature_names", scene.feature_labels)
        return named.set(f"feature_names/{index}", text.strip() or f"feature {index + 1}")

    scene, outputs = fields.scene, fields.workspace.analysis.outputs
    heading("Features", f"What a prompt can name, and how much each of {in_order(scene.dimensions)} counts for it.")
    for index, row in enumerate(scene.features or ()):
        with one_row():
            label = scene.feature_labels[index]
            edit = partial(rename, index)
            fields.text(f"feature_names/{index}", f"Name of feature {index + 1}", label, edit, **HIDDEN)
            fields.numbers(f"features/{index}", f"Feature {index + 1}", row, **HIDDEN)
            fields.remove(
                f"features/{index}", "this feature", partial(edits.remove_feature, index=index, outputs=outputs)
            )
        fields.show_faults()
    fields.button("add/features", "Feature", edits.add_feature, **ADD)
    fields.show_faults()
