"""The licences of all that a published page carries."""

import json
from collections.abc import Mapping

from aggviz.publish import pins
from aggviz.publish.modules import unzipped

# Who made each part of Pyodide's files, where its source is, and the file that holds its licence.
_RUNTIME = (
    (f"Pyodide {pins.PYODIDE}, by the Pyodide contributors and Mozilla", "pyodide/pyodide", "MPL-2.0.json"),
    (f"Python {pins.PYTHON}, copyright © 2001 Python Software Foundation", "python/cpython", "Python-2.0.1.json"),
    ("Emscripten, copyright © the Emscripten authors", "emscripten-core/emscripten", "MIT.json"),
)
_CHANGES = (
    "This page carries the programs below. Modules that it does not use are left out, and the rest may be compiled."
)


def licences(runtime: Mapping[str, bytes]) -> str:
    parts = [_CHANGES]
    for title, repository, file in _RUNTIME:
        source = f"Its source, with the notices of the libraries built into it: https://github.com/{repository}"
        parts += [_heading(title), source, json.loads(runtime[file])["licenseText"]]
    for wheel in pins.WHEELS:
        parts.append(_heading(" ".join(pins.project_and_version(wheel))))
        parts += [text.decode() for name, text in unzipped(runtime[wheel]).items() if ".dist-info/licenses/" in name]
    return "\n\n".join(part.strip() for part in parts)


def _heading(title: str) -> str:
    return f"{title}\n{'=' * len(title)}"
