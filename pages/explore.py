"""Draw a scene, and see why aggregation helps or fails."""

from functools import partial

from aggviz.app.canvas import canvas, with_sharing
from aggviz.app.learn.from_explore import editor_is_wanted, go_to_editor_if_asked, lesson_entries
from aggviz.app.learn.session import current_screen
from aggviz.app.navigation import start_page
from aggviz.app.session import current_workspace
from aggviz.canvas.layouts import EXPLORE

start_page()
go_to_editor_if_asked()
lessons = current_screen()
layout = with_sharing(EXPLORE, partial(lesson_entries, lessons))
canvas(current_workspace(), "explore", layout, shown_outside=editor_is_wanted, store=lessons.course.store)
