"""Short lessons beside live pictures, and the teacher's own talk."""

from aggviz.ui.learn.page import learn_page
from aggviz.ui.navigation import start_page

start_page()
learn_page()
