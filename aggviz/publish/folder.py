"""A published page as a static site: `index.html`, and its runtime in a folder beside it."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from aggviz.disk import make_folder, read_bytes, write_bytes, write_text
from aggviz.errors import InputError
from aggviz.publish.assets import Assets
from aggviz.publish.page import GENERATOR_TAG, page_html
from aggviz.publish.publication import Publication
from aggviz.scene.files import MOST_REPORT_BYTES

_RUNTIME = "aggviz-runtime"
# A server that sees ".gz" may have the browser unpack the file, which the page does itself.
_ENDING = ".bin"


def check_folder(folder: Path) -> None:
    """Someone's own site must not lose its front page."""
    index = folder / "index.html"
    if folder.exists() and not folder.is_dir():
        raise InputError("This is a file. Give a name that ends in .html, or a folder.", str(folder))
    if index.exists() and GENERATOR_TAG.encode() not in read_bytes(index, MOST_REPORT_BYTES):
        raise InputError("aggviz did not publish this page, so it stays. Give a folder of its own.", str(index))


def write_folder(publication: Publication, assets: Assets, folder: Path) -> None:
    """A file's name holds its hash, so no cache can mix two editions, and the old one works until the new is whole."""
    addresses = {
        name: f"{_RUNTIME}/{name}-{sha256(data).hexdigest()[:12]}{_ENDING}" for name, data in assets.files.items()
    }
    page = page_html(publication, assets, addresses)
    make_folder(folder / _RUNTIME)
    for name, address in addresses.items():
        write_bytes(folder / address, assets.files[name])
    write_text(folder / "index.html", page)
    for file in (folder / _RUNTIME).glob(f"*{_ENDING}"):
        if f"{_RUNTIME}/{file.name}" not in addresses.values():
            with suppress(OSError):
                file.unlink()
