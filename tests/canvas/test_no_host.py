"""The canvas draws and answers gestures with no host, and with no compiled library but NumPy and pydantic's."""

import json
import subprocess
import sys

from aggviz.scene.gallery import gallery

BLOCKED = ["streamlit", "pandas", "scipy", "plotly", "pyarrow", "click", "PIL", "vl_convert"]
# It runs in a new process, where None in `sys.modules` makes an import fail.
PROGRAM = """
import json, sys
sys.modules.update(dict.fromkeys(sys.argv[1:]))

from aggviz.canvas.boards.frames import BUDGET_TRIANGLE
from aggviz.canvas.layouts import EXPLORE
from aggviz.canvas.messages import fingerprint
from aggviz.canvas.screen import Screen
from aggviz.canvas.tools import sharing
from aggviz.canvas.view import View
from aggviz.canvas.workspace import Workspace
from aggviz.scene.gallery import example, gallery

everything = View(hidden=frozenset())
pictures = {name: Screen(Workspace(scene, everything), EXPLORE).html() for name, scene in gallery().items()}

workspace = Workspace(example())
workspace.unfolded.add("why")
screen = Screen(workspace, EXPLORE)
drag = {"kind": "drag", "board": "triangle", "handle": "walls/0/1", "start": (0, 0), "snap": True, "gesture": 1}
for share, done in ((0.4, False), (0.255, True)):
    to = BUDGET_TRIANGLE.spot((0, 1 - share, share))[:2]
    screen.receive(drag | {"to": to, "done": done, "base": fingerprint(workspace)})
    dragged = screen.html()

print(json.dumps({"pictures": pictures, "walls": workspace.scene.constraints, "dragged": dragged}))
"""


def drawn(blocked):
    ended = subprocess.run([sys.executable, "-c", PROGRAM, *blocked], capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
    return json.loads(ended.stdout)


def test_every_gallery_scene_draws_and_a_wall_drags_without_a_host():
    found = drawn(BLOCKED)
    assert found["pictures"].keys() == gallery().keys()
    assert all("<svg" in picture for picture in found["pictures"].values())
    assert found["walls"] == ["3 blockchain <= 3 cryptography + systems"]
    assert "3 blockchain ≤ 3 cryptography + systems" in found["dragged"]
    assert found == drawn([])
