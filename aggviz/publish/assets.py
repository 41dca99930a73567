"""The runtime as a page loads it. Making that takes a while, so the last one made is kept."""

import gzip
import shutil
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

from aggviz.disk import make_folder, write_bytes
from aggviz.errors import InputError
from aggviz.publish import pins
from aggviz.publish.bytecode import compiled
from aggviz.publish.fetching import Announce, cache_folder, runtime_files
from aggviz.publish.licences import licences
from aggviz.publish.modules import installed, own_files, standard_library, unzipped, zipped

_RECIPE = "recipe"


class Assets(NamedTuple):
    # Each is gzipped.
    files: dict[str, bytes]
    licences: str


def runtime_assets(announce: Announce, folder: Path | None = None) -> Assets:
    """`folder` holds the pinned files, or gets them."""
    runtime = runtime_files(announce, folder)
    packages = own_files()
    for wheel in pins.WHEELS:
        packages |= installed(runtime[wheel])
    archives = {"stdlib.zip": zipped(standard_library(runtime["python_stdlib.zip"])), "packages.zip": zipped(packages)}
    node = shutil.which("node")
    recipe = sha256(b"".join([*archives.values(), repr((pins.PYODIDE_PACKAGE, node)).encode()])).digest()
    files = _kept(recipe)
    if files is None:
        announce("Packing Python for the browser.")
        bytecode = compiled(archives, runtime, node) if node else None
        if bytecode is None:
            announce("Without a Node.js that can run Pyodide, the page will take a few seconds longer to start.")
        plain = {name: runtime[name] for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")}
        files = {name: gzip.compress(data, mtime=0) for name, data in (plain | (bytecode or archives)).items()}
        if bytecode or not node:
            _keep(recipe, files)
    return Assets(files, licences(runtime))


def _kept_file() -> Path:
    return cache_folder() / "assets.zip"


def _kept(recipe: bytes) -> dict[str, bytes] | None:
    try:
        files = unzipped(_kept_file().read_bytes())
    except (OSError, BadZipFile):
        return None
    return files if files.pop(_RECIPE, None) == recipe else None


def _keep(recipe: bytes, files: Mapping[str, bytes]) -> None:
    # A cache that cannot be written only costs time.
    with suppress(InputError):
        make_folder(cache_folder())
        write_bytes(_kept_file(), zipped({_RECIPE: recipe, **files}))
