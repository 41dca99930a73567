"""The canvas's hosts other than the app. Each can `visit` a scene in a page, and tell the `scene_in` it."""

import json
import secrets
import sys

import nbformat
import pytest

from aggviz import Scene
from tests.browser.harness import AddressedHost, Server, publish

ADDRESSED_HOSTS = pytest.mark.parametrize("host", ["server", "published"], indirect=True)
# Room for JupyterLab's own bars round a canvas as large as the app's.
_LAB_SCREEN = {"width": 1540, "height": 1100}
_CELL = """\
import json, pathlib, ipywidgets, aggviz
ipywidgets.Widget.close_all()
widget = aggviz.explore("given.json")
def record(change=None):
    pathlib.Path("draft.json").write_text(json.dumps(widget.analysis.scene.to_dict()))
    pathlib.Path("draft.json").replace("held.json")
widget.observe(record, "scene")
record()
widget"""
_LAB_SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/docmanager-extension/plugin": {"autosave": False},
}
_KERNEL_IS_IDLE = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"


class PublishedFile(AddressedHost):
    def __init__(self, file, *scene_files):
        self.file, self.address = file, publish(file, *scene_files)

    def visit(self, page, scene, query=""):
        # Firefox has no context, and never a network.
        if hasattr(page, "context"):
            page.context.set_offline(True)
        super().visit(page, scene, query)


class JupyterLab(Server):
    """A real one, with all its settings and files in `folder`. What it says a page holds is what the kernel holds."""

    def __init__(self, folder):
        places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTERLAB_WORKSPACES_DIR")
        environment = {name: str(folder / name) for name in (*places, "JUPYTERLAB_SETTINGS_DIR", "IPYTHONDIR")}
        super().__init__(cwd=folder, environment=environment)
        self.folder, self.token = folder, secrets.token_hex()
        for name, settings in _LAB_SETTINGS.items():
            file = folder / "JUPYTERLAB_SETTINGS_DIR" / f"{name}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(settings))
        self.command = [
            *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--log-level=ERROR"),
            *("--ip=127.0.0.1", f"--port={self.port}", f"--IdentityProvider.token={self.token}"),
            *("--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"),
        ]

    def run_all(self, page, name):
        page.set_viewport_size(_LAB_SCREEN)
        page.goto(f"{self.url}/doc/tree/{name}?reset&token={self.token}")
        page.wait_for_function(_KERNEL_IS_IDLE)
        page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")

    def visit(self, page, scene, query=""):
        assert not query
        (self.folder / "given.json").write_text(scene.compact_json, encoding="utf-8")
        cell = nbformat.v4.new_code_cell(_CELL, metadata={"jupyter": {"source_hidden": True}})
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=kernel), self.folder / "scene.ipynb")
        self.run_all(page, "scene.ipynb")

    def scene_in(self, page):
        return Scene.from_dict(json.loads((self.folder / "held.json").read_bytes()))

    def stop(self, *_):
        """Politely, so that it ends its kernels."""
        self.process.terminate()
        self.process.wait()

    __exit__ = stop
