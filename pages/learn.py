"""Lessons beside live pictures, and the teacher's own."""

from aggviz.app.learn.page import learn_page
from aggviz.app.navigation import start_page

start_page()
learn_page()
