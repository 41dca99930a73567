"""The Learn page, which is one canvas."""

from dataclasses import replace
from functools import partial

import streamlit as st

from aggviz.app.canvas import show
from aggviz.app.learn.session import (
    current_screen,
    follow_address,
    scene_to_explore,
    take_scene_to_explore,
    write_address,
)
from aggviz.app.session import open_scene


def learn_page() -> None:
    if scene := take_scene_to_explore():
        open_scene(scene)
    screen = current_screen()
    screen.host = replace(screen.host, address=st.context.url or "")
    follow_address(screen)
    write_address(screen)
    show("learn", screen, screen.left.refusals, scene_to_explore, partial(write_address, screen))
