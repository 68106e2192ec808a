"""File operations that behave alike on littlefs and on a laptop's disk."""

import os
from errno import ENOENT

_CORRUPT = 84
# littlefs renames over an existing file, and Windows does so only under this other name.
rename = getattr(os, "replace", os.rename)


def read(path: str) -> bytes:
    """A file's contents, or nothing if it is missing or littlefs finds it corrupt."""
    try:
        with open(path, "rb") as file:
            # MicroPython's plain read() grows its buffer 256 bytes at a time.
            size = file.seek(0, 2)
            file.seek(0)
            return file.read(size)
    except OSError as error:
        if error.errno not in (ENOENT, _CORRUPT):
            raise
        return b""


def write(path: str, data: bytes, after: int = 0) -> None:
    """Overwrite a file, or add to one of `after` bytes. littlefs does it wholly or not at all."""
    try:
        with open(path, "ab" if after else "wb") as file:
            file.write(data)
    except OSError:
        if hasattr(os, "truncate"):  # a laptop's full disk keeps part of a write
            os.truncate(path, after)
        raise


def replace(path: str, data: bytes) -> None:
    """Leave the old contents or the new, whenever the power goes."""
    write(path + ".new", data)
    rename(path + ".new", path)


def finish_renames(folder: str) -> None:
    """After a cut in a rename, littlefs can hide the file next to it until something is written.

    Any attempt at a change completes the rename first, even one that then fails.
    """
    try:
        os.remove(folder + "/nothing")
    except OSError:
        pass
