"""The scripts and styles that run in the browser. They need no build step: the files are joined as they are."""

from functools import cache
from importlib.resources import files


@cache
def web_source(package: str, *names: str) -> str:
    """The named files in a package's web/ folder, as one text."""
    return "\n".join(files(package).joinpath("web", name).read_text(encoding="utf-8") for name in names)
