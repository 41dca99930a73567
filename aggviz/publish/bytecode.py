"""Compiling the browser's Python ahead, which spares every reader that wait. Only Pyodide itself can, under Node.js."""

import subprocess
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from aggviz.drawing.assets import web_source
from aggviz.publish import pins


def compiled(archives: Mapping[str, bytes], runtime: Mapping[str, bytes], node: str) -> dict[str, bytes] | None:
    """The zip archives with bytecode in place of their source. None if this Node.js cannot run Pyodide."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name in pins.PYODIDE_PACKAGE.hashes:
            (folder / name).write_bytes(runtime[name])
        for name, archive in archives.items():
            (folder / name).write_bytes(archive)
        (folder / "compile.mjs").write_text(web_source("aggviz.publish", "compile.mjs"), encoding="utf-8")
        ended = subprocess.run([node, "compile.mjs", pins.ABI, *archives], cwd=folder, capture_output=True)
        if ended.returncode:
            return None
        return {name: (folder / name).read_bytes() for name in archives}
