"""Draw a scene, and see why aggregation helps or fails."""

from aggviz.app.canvas import canvas, with_sharing
from aggviz.app.learn.from_explore import go_to_talk_if_asked, talk_entries, talk_state
from aggviz.app.navigation import start_page
from aggviz.app.session import current_workspace
from aggviz.canvas.layouts import EXPLORE

start_page()
go_to_talk_if_asked()
canvas(current_workspace(), "explore", with_sharing(EXPLORE, talk_entries), shown_outside=talk_state)
