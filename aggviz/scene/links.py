"""A scene as the value of `?scene=`: its JSON, compressed with zlib, in URL-safe base64."""

import base64
import zlib
from functools import lru_cache

from aggviz.errors import InputError
from aggviz.scene.files import read_json
from aggviz.scene.limits import LONGEST_LINK, MOST_BYTES, REST_OF_LINK, check_size
from aggviz.scene.scene import Scene

_DAMAGED = "This link is damaged, perhaps cut short when it was copied. Ask for the whole link, or for the file."


@lru_cache(maxsize=16)
def pack(scene: Scene) -> str:
    return pack_text(scene.compact_json)


def fits_in_link(*scenes: Scene) -> bool:
    return sum(len(pack(scene)) for scene in scenes) + REST_OF_LINK <= LONGEST_LINK


def unpack(packed: str) -> Scene:
    return Scene.from_dict(read_json(unpack_text(packed)))


def pack_text(text: str) -> str:
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpack_text(packed: str) -> bytes:
    stream = zlib.decompressobj()
    try:
        content = stream.decompress(base64.urlsafe_b64decode(packed + "=="), MOST_BYTES + 1)
    except (ValueError, zlib.error):
        raise InputError(_DAMAGED) from None
    check_size(len(content))
    if not stream.eof:
        raise InputError(_DAMAGED)
    return content
