"""Everything in a scene, typed. Each section is a function of the Fields, so that pages can choose among them."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from aggviz.app.editor.relation_fields import relation_picker, relations
from aggviz.app.editor.sliders_and_file import description, parameters, whole_scene
from aggviz.app.editor.team import agents, goal, rule
from aggviz.app.editor.walls_and_features import dimensions, features, walls
from aggviz.app.fields import Fields
from aggviz.app.tabs import lazy_tabs
from aggviz.canvas.workspace import Workspace

__all__ = [
    "agents",
    "description",
    "dimensions",
    "editor",
    "parameters",
    "relation_picker",
    "relations",
    "rule",
    "whole_scene",
]

_TABS = {
    "Walls, features": ((dimensions, walls), (features,)),
    "Agents, rule": ((agents,), (rule, goal)),
    "Relations": ((relations,), (relation_picker,)),
    "Sliders, title": ((parameters,), (description,)),
    "File": ((whole_scene,),),
}


def editor(workspace: Workspace, *, narrow: bool) -> None:
    """The sections for Explore. Only the open tab is built, which keeps the end of a drag quick."""
    fields = Fields(workspace)

    def show(groups: Sequence[Sequence[Callable[[Fields], None]]]) -> None:
        columns = [st.container()] * len(groups) if narrow else st.columns(len(groups), gap="large")
        for column, sections in zip(columns, groups, strict=True):
            with column.container(gap="xsmall"):
                for section in sections:
                    section(fields)

    lazy_tabs("editor-tab", {title: partial(show, groups) for title, groups in _TABS.items()})
