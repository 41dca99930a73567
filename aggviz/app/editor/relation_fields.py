"""Typing or picking the relations between questions."""

from functools import partial

import streamlit as st

from aggviz.app.editor.widgets import ADD, HIDDEN, first_and_last, heading, one_row, paged
from aggviz.app.fields import Fields
from aggviz.app.markdown import markdown_text
from aggviz.notation.chains import chain_warning
from aggviz.notation.relations import RELATION_KINDS, write_relation
from aggviz.scene import edits
from aggviz.scene.scene import Scene


def relations(fields: Fields) -> None:
    def rewrite(path: str, scene: Scene, text: str) -> Scene:
        return scene.set(path, text.strip() or None)

    written = fields.scene.relations or ()
    heading(
        "Relations", "Read each amount as the probability of a yes-or-no question, and say how the questions relate."
    )
    for index in paged(len(written), "relation"):
        path = f"relations/{index}"
        with one_row():
            fields.text(path, f"Relation {index + 1}", written[index], partial(rewrite, path), **HIDDEN)
            fields.remove(path, "this relation", partial(Scene.set, path=path, value=None))
        fields.show_faults()
        if warning := chain_warning(written[index]):
            st.warning(markdown_text(warning))
    first, last = first_and_last(fields.scene.dimensions)
    fields.text(
        "relations/new",
        "New relation",
        "",
        lambda scene, text: edits.append(scene, "relations", text.strip()) if text.strip() else scene,
        placeholder=f"Type a new relation, such as {first} -> not {last}",
        **HIDDEN,
    )
    if not written:
        if fields.scene.relations is None:
            label = "Check only that amounts lie between 0 and 1"
            switch = partial(Scene.set, path="relations", value=[])
        else:
            label = "Stop reading amounts as probabilities"
            switch = partial(Scene.set, path="relations", value=None)
        fields.button("switch/relations", label, switch, type="tertiary", icon=":material/swap_horiz:")
    fields.show_faults()


def relation_picker(fields: Fields) -> None:
    heading("Pick a relation", "Choose its kind, then its questions in order.")
    kind = st.selectbox(
        "Kind",
        RELATION_KINDS,
        format_func=lambda name: f"{name}: {RELATION_KINDS[name].description}",
        key="picked-kind",
        persist_state="session",
        **HIDDEN,
    )
    chosen = st.multiselect(
        "Questions",
        fields.scene.dimensions,
        placeholder="Choose the questions",
        key="picked-questions",
        persist_state="session",
        **HIDDEN,
    )
    add = partial(edits.append, field="relations", entry=write_relation(kind, chosen))
    fields.button("add/relations", "Add this relation", add, disabled=not chosen, **ADD)
    fields.show_faults()
