"""Navigation only: each page is a script in pages/."""

from aggviz.app.continuity import keep_tables
from aggviz.app.navigation import run_app

keep_tables()
run_app()
