"""Scene files: reading them, also out of a report, and writing them to be read by people."""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Mapping
from os import PathLike
from typing import Any

from aggviz.disk import FilePath, read_bytes
from aggviz.errors import InputError
from aggviz.scene.limits import MOST_BYTES, check_size
from aggviz.scene.scene import Scene

# A report carries its scene in this element.
REPORT_SCENE_TAG = '<script type="application/json" id="aggviz-scene">'
# An editor that tidies a report may reorder the attributes, or put each on a line.
_SCENE_TAG = re.compile(rb'<script\s[^<>]{0,100}id="aggviz-scene"[^<>]{0,100}>')
MOST_REPORT_BYTES = 20 * MOST_BYTES
_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*+"?', re.DOTALL)
_DEEPEST_NESTING = 100

SceneSource = Scene | Mapping[str, Any] | FilePath


class LessonNotSceneError(InputError):
    pass


def holds_lesson(written: object) -> bool:
    return isinstance(written, dict) and "steps" in written and "dimensions" not in written


def load_scene(source: SceneSource) -> Scene:
    """A scene given as itself, as the contents of a scene file, or as the path of a scene file or report."""
    if isinstance(source, Scene):
        return source
    if not isinstance(source, str | PathLike):
        return Scene.from_dict(source)
    return read_scene(read_bytes(source, MOST_REPORT_BYTES))


def read_scene(content: bytes | str) -> Scene:
    """The scene in a scene file or in an exported report."""
    if isinstance(content, bytes) and len(content) <= MOST_REPORT_BYTES:
        if found := _SCENE_TAG.search(content):
            content = content[found.end() :].partition(b"</script>")[0]
        elif content.removeprefix(BOM_UTF8).lstrip().startswith(b"<"):
            raise InputError(
                "This page or picture holds no scene. Open a scene file, or a scene’s HTML report."
                " A table’s report and an SVG cannot be opened again."
            )
    written = read_json(content)
    if holds_lesson(written):
        raise LessonNotSceneError("This is a lesson, not a scene. Open it on the Learn page.")
    return Scene.from_dict(written)


def read_json(content: bytes | str) -> Any:
    """Strict JSON of at most 1 MB, with faults as InputError."""
    check_size(len(content))
    try:
        text = content if isinstance(content, str) else content.decode(json.detect_encoding(content), "surrogatepass")
        _check_depth(text)
        return json.loads(text, object_pairs_hook=_without_repeats, parse_float=_float, parse_int=_int)
    except json.JSONDecodeError as error:
        cure = _cure(error.doc[: error.pos].rstrip()[-1:], error.doc[error.pos :])
        raise InputError(f"This is not valid JSON. {cure}", f"line {error.lineno}, column {error.colno}") from None
    except UnicodeDecodeError:
        raise InputError("This file is not Unicode text. Save it as UTF-8.") from None


def write_scene(scene: Scene) -> str:
    """JSON with a field on each line, and a line for each entry of a long list."""

    def field(name: str, value: Any) -> str:
        text = json.dumps(value, ensure_ascii=False)
        if isinstance(value, list) and len(text) > 70:
            text = "[\n    " + ",\n    ".join(json.dumps(entry, ensure_ascii=False) for entry in value) + "\n  ]"
        return f'  "{name}": {text}'

    text = "{\n" + ",\n".join(field(name, value) for name, value in scene.to_dict().items()) + "\n}\n"
    # Layout must not push a scene past the size that can be opened again.
    return text if len(text.encode()) <= MOST_BYTES else scene.compact_json


def file_stem(title: str | None) -> str:
    return re.sub(r"\W+", "-", (title or "").lower())[:60].strip("-") or "scene"


def _check_depth(text: str) -> None:
    """Before parsing, since in a browser a stack that overflows ends Python for good."""
    depth = 0
    for bracket in re.findall(r"[][{}]", _QUOTED.sub("", text)):
        depth += 1 if bracket in "[{" else -1
        if depth > _DEEPEST_NESTING:
            raise InputError("The brackets are nested too deeply. Remove the extra ones.")


def _cure(before: str, rest: str) -> str:
    here = rest[:1]
    if not here:
        return "It ends too soon: close every bracket and quote." if before else "It is empty."
    # Python 3.13 points at the comma, and earlier versions at the bracket.
    if re.match(r",\s*[]}]", rest if here == "," else before + here):
        return "Remove the comma before the closing bracket."
    if here in "'“”‘’":
        return 'Put text in straight double quotes (").'
    if here == "`":
        return "Remove the lines of backticks round it."
    if here in "/#":
        return 'JSON has no comments, and a fraction needs quotes, as in "1/3".'
    return "Look for a missing comma, quote or bracket here."


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise InputError(f"The field “{name}” stands twice in one object. Remove one.")
        fields[name] = value
    return fields


def _float(text: str) -> float | str:
    """A number too small for a float stays text, so that it is refused, not read as 0."""
    value = float(text)
    return value if value or not re.match(r"[-0.]*[1-9]", text) else text


def _int(text: str) -> int | float:
    return int(text) if len(text) < 400 else float(text)
