"""Short lessons beside live pictures, and the teacher's own talk."""

from aggviz.app.learn.page import learn_page
from aggviz.app.navigation import start_page

start_page()
learn_page()
