"""Reading and writing the files that a user names. Every fault is an InputError."""

from collections.abc import Collection
from os import PathLike
from pathlib import Path

from aggviz.errors import InputError
from aggviz.text import listed

FilePath = str | PathLike[str]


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
        with name.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        ours = _OUR_ERRORS.get(type(error), UnreadableFileError)(f"{error.strerror}.", str(name))
        ours.errno, ours.strerror, ours.filename = error.errno, error.strerror, error.filename
        raise ours from None


def write_text(path: FilePath, text: str) -> None:
    # A file's name can hold bytes that are no characters, and a report quotes that name.
    try:
        _checked(path).write_text(text, encoding="utf-8", errors="replace")
    except OSError as error:
        raise InputError(f"{error.strerror}. Choose another place to write to.", str(path)) from None


def suffix_among(path: FilePath, suffixes: Collection[str]) -> str:
    """The name's ending, in lower case, which says what to write there."""
    suffix = _checked(path).suffix.lower()
    if suffix not in suffixes:
        raise InputError(f"The name must end in {listed(suffixes, 'or')}.", str(path))
    return suffix


def _checked(path: object) -> Path:
    if not isinstance(path, str | PathLike) or "\0" in str(path):
        raise InputError("This is not the name of a file. Give it as text, or as a Path.")
    return Path(path)
