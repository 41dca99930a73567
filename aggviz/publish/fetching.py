"""Getting the pinned files: from the runtime folder, or else from the network and into that folder."""

import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from platformdirs import user_cache_path

from aggviz.disk import make_folder, read_bytes, write_bytes
from aggviz.errors import InputError
from aggviz.publish import pins

# Takes a sentence about the step that is starting.
Announce = Callable[[str], object]

FOLDER_VARIABLE = "AGGVIZ_RUNTIME"
# It serves single files of npm's packages, for a machine that has no npm.
CDN = "https://cdn.jsdelivr.net/npm"
_MOST_BYTES = 20 << 20
_SILENT_SECONDS = 60
_ADVICE = "Check the connection and try again. On an offline machine, give a runtime folder: see aggviz publish --help."


def cache_folder() -> Path:
    return user_cache_path("aggviz")


def runtime_files(announce: Announce, folder: Path | None = None) -> dict[str, bytes]:
    """Every pinned file, by name. Only one that has its pinned hash is kept or returned."""
    folder = folder or Path(os.environ.get(FOLDER_VARIABLE) or cache_folder() / f"pyodide-{pins.PYODIDE}")
    sources = list(_sources())
    absent = [source for source in sources if not all((folder / name).exists() for name in source[1])]
    for number, (title, hashes, fetch) in enumerate(absent, 1):
        announce(f"Fetching {title} ({number} of {len(absent)}).")
        _keep(_fetched(title, hashes, fetch), folder)
    return {name: _stored(folder / name, digest) for _, hashes, _ in sources for name, digest in hashes.items()}


# Puts its files into an empty folder.
_Fetch = Callable[[Path], None]


def _sources() -> Iterator[tuple[str, dict[str, str], _Fetch]]:
    for package in pins.NPM_PACKAGES:
        hashes = {PurePosixPath(path).name: digest for path, digest in package.hashes.items()}
        yield f"{package.name} {package.version}", hashes, partial(_from_npm_or_cdn, package)
    for wheel, digest in pins.WHEELS.items():
        yield " ".join(pins.project_and_version(wheel)), {wheel: digest}, partial(_with_pip, wheel)


def _fetched(title: str, hashes: Mapping[str, str], fetch: _Fetch) -> dict[str, bytes]:
    with TemporaryDirectory() as scratch:
        try:
            fetch(Path(scratch))
            files = {name: Path(scratch, name).read_bytes() for name in hashes}
        except (OSError, HTTPException, tarfile.TarError, KeyError, EOFError) as error:
            raise InputError(f"{title} could not be fetched ({error}). {_ADVICE}") from None
    for name, content in files.items():
        if sha256(content).hexdigest() != hashes[name]:
            raise InputError(
                f"The {name} that arrived is not the one that aggviz pins, so it was not kept."
                f" It was cut short or altered on the way. {_ADVICE}"
            )
    return files


def _keep(files: Mapping[str, bytes], folder: Path) -> None:
    make_folder(folder)
    for name, content in files.items():
        write_bytes(folder / name, content)


def _stored(file: Path, digest: str) -> bytes:
    content = read_bytes(file, _MOST_BYTES)
    if sha256(content).hexdigest() != digest:
        raise InputError("This is not the file that aggviz pins. Delete it, and it will be fetched again.", str(file))
    return content


def _from_npm_or_cdn(package: pins.NpmPackage, into: Path) -> None:
    release = f"{package.name}@{package.version}"
    if npm := shutil.which("npm"):
        _run("npm", [npm, "pack", "--loglevel=error", "--fetch-retries=0", release], into)
        with tarfile.open(into / f"{package.name}-{package.version}.tgz") as archive:
            for path in package.hashes:
                if member := archive.extractfile(f"package/{path}"):
                    (into / PurePosixPath(path).name).write_bytes(member.read(_MOST_BYTES))
    else:
        for path in package.hashes:
            with urlopen(f"{CDN}/{release}/{path}", timeout=_SILENT_SECONDS) as response:
                (into / PurePosixPath(path).name).write_bytes(response.read(_MOST_BYTES))


def _with_pip(wheel: str, into: Path) -> None:
    """pip is a dependency, so it is always there, and it knows the machine's mirror and proxy."""
    target = ["--only-binary=:all:", "--platform", pins.PLATFORM, "--python-version", pins.PYTHON]
    requirement = "==".join(pins.project_and_version(wheel))
    _run("pip", [sys.executable, "-m", "pip", "download", "--no-deps", "--no-input", *target, requirement], into)


def _run(tool: str, command: list[str], folder: Path) -> None:
    ended = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if ended.returncode:
        errors = (line for line in ended.stderr.splitlines() if "error" in line.lower())
        raise ChildProcessError(next(errors, f"{tool} ended with code {ended.returncode}")[:300])
