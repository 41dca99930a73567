"""Reading and writing the files that a user names. Every fault is an InputError."""

import errno
import os
import secrets
import shutil
import sys
from collections.abc import Collection
from dataclasses import dataclass
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from aggviz.errors import InputError
from aggviz.text import listed, quoted

FilePath = str | PathLike[str]
# This very object, and no other path of that name, is read from the process's input. Reports show its name.
STANDARD_INPUT = Path("standard input")


@dataclass(frozen=True)
class FileKind:
    """What a user may hand over in a browser. `advice` says what to do with a file that has none of the `endings`."""

    name: str
    endings: tuple[str, ...]
    most_bytes: int
    advice: str

    def check(self, name: str) -> None:
        ending = PurePosixPath(name).suffix.lower()
        if ending and ending not in self.endings:
            raise InputError(f"A file that ends in {quoted(ending)} cannot be read here. {self.advice}")


# A program may catch these as the operating system's errors, or as ours.
class UnreadableFileError(InputError, OSError):
    pass


class MissingFileError(UnreadableFileError, FileNotFoundError):
    pass


class ForbiddenFileError(UnreadableFileError, PermissionError):
    pass


class FolderError(UnreadableFileError, IsADirectoryError):
    pass


_OUR_ERRORS: dict[type[OSError], type[UnreadableFileError]] = {
    FileNotFoundError: MissingFileError,
    PermissionError: ForbiddenFileError,
    IsADirectoryError: FolderError,
}


def read_bytes(path: FilePath, limit: int) -> bytes:
    """The file's contents, up to one byte past the limit, so that the caller can tell a file that is too large."""
    name = _checked(path)
    try:
        if path is STANDARD_INPUT:
            return _standard_input().read(limit + 1)
        with name.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        ours = _OUR_ERRORS.get(type(error), UnreadableFileError)(f"{error.strerror}.", str(name))
        ours.errno, ours.strerror, ours.filename = error.errno, error.strerror, error.filename
        raise ours from None


def write_bytes(path: FilePath, data: bytes) -> None:
    """A write that fails leaves the file that was there as it was."""
    name = _checked(path)
    try:
        if name.exists() and not name.is_file():
            # A device or a pipe holds nothing to lose, and must not be replaced by a file.
            name.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(name)), data)
    except OSError as error:
        raise InputError(f"{error.strerror}. This file was not written. Choose another place.", str(path)) from None


def write_text(path: FilePath, text: str) -> None:
    # A file's name can hold bytes that are no characters, and a report quotes that name.
    write_bytes(path, text.encode(errors="replace"))


def make_folder(folder: Path) -> None:
    try:
        _checked(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{error.strerror}. This folder was not made. Choose another place.", str(folder)) from None


def same_file(first: Path, second: Path) -> bool:
    """Whether two names lead to one file: through a link, another spelling or a redirection of standard input."""
    one, other = Path(os.path.realpath(first)), Path(os.path.realpath(second))
    try:
        if first is STANDARD_INPUT:
            return os.path.samestat(os.fstat(_standard_input().fileno()), other.stat())
        if one.exists():
            return one.samefile(other)
        # Of files still to be written only the names can be compared, and many disks ignore case.
        return str(one).casefold() == str(other).casefold()
    except OSError:
        return False


def suffix_among(path: FilePath, suffixes: Collection[str]) -> str:
    """The name's ending, in lower case, which says what to write there."""
    suffix = _checked(path).suffix.lower()
    if suffix not in suffixes:
        raise InputError(f"The name must end in {listed(suffixes, 'or')}.", str(path))
    return suffix


def _replace(file: Path, data: bytes) -> None:
    """Write a draft beside the file, which takes its place only once it is whole."""
    draft = file.with_name(f".aggviz-{secrets.token_hex(8)}")
    replacing = file.exists()
    if replacing:
        # Renaming would get past a file's write protection, which opening does not.
        file.open("ab").close()
    try:
        with draft.open("xb") as stream:
            if replacing:
                shutil.copymode(file, draft)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def _standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise OSError(errno.EBADF, os.strerror(errno.EBADF))
    return sys.stdin.buffer


def _checked(path: object) -> Path:
    if not isinstance(path, str | PathLike) or "\0" in str(path):
        raise InputError("This is not the name of a file. Give it as text, or as a Path.")
    return Path(path)
