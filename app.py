"""Navigation only: each page is a script in pages/."""

from aggviz.app.navigation import run_app

run_app()
