"""The scripts and styles that run in the browser. They need no build step: the files are joined as they are."""

from functools import cache
from importlib.resources import files

# What a canvas needs even with no server behind it.
VIEWER = ("camera.js", "player.js", "snapshot.js")


@cache
def web_source(package: str, *names: str) -> str:
    return "\n".join(files(package).joinpath("web", name).read_text(encoding="utf-8") for name in names)
