"""The Python that goes to the browser: aggviz's canvas, and those parts of its libraries that it can reach."""

from collections.abc import Iterable, Mapping
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import ZipFile, ZipInfo

_OWN_PARTS = """
    __init__.py errors.py text.py disk.py geometry elicitation coherence notation scene analysis drawing canvas
    quote/__init__.py quote/scenes.py quote/typed.py quote/words.py whatif/__init__.py whatif/conditions.py
    team_size/__init__.py team_size/effective_size.py team_size/simulation lessons
    publish/__init__.py publish/handout.py publish/publication.py publish/site.py publish/tab.py
"""
# The lessons' data holds their answers, which homework must not carry.
_UNUSED_OWN = """
    aggviz/lessons/data aggviz/lessons/editor aggviz/lessons/homework/marking.py aggviz/lessons/typesetting.py
    aggviz/team_size/simulation/published.py
"""
# These list what goes, not what stays, so that an import on a rare path cannot be missed.
_UNUSED_STANDARD = """
    _pydatetime.py _pyio.py _pyrepl _strptime.py argparse.py asyncio/proactor_events.py asyncio/tools.py
    asyncio/windows_events.py bdb.py cProfile.py calendar.py cmd.py compileall.py concurrent/futures/process.py
    concurrent/interpreters configparser.py ctypes/macholib ctypes/util.py dbm doctest.py email ftplib.py gettext.py
    html/parser.py http imaplib.py logging/config.py logging/handlers.py mailbox.py mimetypes.py modulefinder.py
    multiprocessing optparse.py pdb.py pickletools.py plistlib.py poplib.py profile.py pstats.py pydoc.py smtplib.py
    socketserver.py sqlite3 symtable.py tarfile.py tomllib trace.py tracemalloc.py unittest urllib/request.py wave.py
    wsgiref xml xmlrpc encodings
"""
# The interpreter has its own copy of these.
_FROZEN = """
    _collections_abc.py codecs.py importlib/_bootstrap.py importlib/_bootstrap_external.py ntpath.py os.py posixpath.py
    site.py zipimport.py
"""
_UNUSED_IN_WHEELS = """
    numpy/_pyinstaller numpy/conftest.py numpy/ctypeslib numpy/f2py numpy/fft numpy/lib/recfunctions.py
    numpy/linalg/lapack_lite.cpython-314-wasm32-emscripten.so numpy/ma/mrecords.py numpy/polynomial numpy/random
    numpy/testing pydantic/color.py pydantic/experimental pydantic/mypy.py pydantic/networks.py pydantic/v1
    lark/__pyinstaller lark/tools
"""
_ENCODINGS = """
    __init__ aliases ascii cp437 idna latin_1 raw_unicode_escape unicode_escape
    utf_8 utf_8_sig utf_16 utf_16_be utf_16_le utf_32 utf_32_be utf_32_le
"""
_USED_ENDINGS = (".py", ".so", ".lark", ".json", ".js", ".css")


def own_files() -> dict[str, bytes]:
    root = Path(__file__).parents[1]
    parts = [root / part for part in _OWN_PARTS.split()]
    files = sorted(file for part in parts for file in (part, *part.rglob("*")) if file.suffix in _USED_ENDINGS)
    named = {file.relative_to(root.parent).as_posix(): file.read_bytes() for file in files}
    return _without(named, _UNUSED_OWN.split())


def standard_library(archive: bytes) -> dict[str, bytes]:
    files = unzipped(archive)
    kept = ["email/__init__.py", *(f"encodings/{name}.py" for name in _ENCODINGS.split())]
    return _without(files, [*_UNUSED_STANDARD.split(), *_FROZEN.split()]) | {name: files[name] for name in kept}


def installed(wheel: bytes) -> dict[str, bytes]:
    files = _without(unzipped(wheel), _UNUSED_IN_WHEELS.split())
    return {name: data for name, data in files.items() if "tests" not in name and ".dist-info/" not in name}


def unzipped(archive: bytes) -> dict[str, bytes]:
    with ZipFile(BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Undated, so that the same files give the same bytes. Uncompressed, since they compress better as a whole."""
    archive = BytesIO()
    with ZipFile(archive, "w") as opened:
        for name, data in files.items():
            opened.writestr(ZipInfo(name), data)
    return archive.getvalue()


def _without(files: Mapping[str, bytes], unused: Iterable[str]) -> dict[str, bytes]:
    folders = tuple(f"{name}/" for name in unused)
    return {
        name: data
        for name, data in files.items()
        if PurePosixPath(name).suffix in _USED_ENDINGS and not f"{name}/".startswith(folders)
    }
