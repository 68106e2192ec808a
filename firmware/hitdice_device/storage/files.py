"""File operations that behave alike on littlefs and on a laptop's disk."""

import os
from errno import ENOENT

# littlefs renames over an existing file, and Windows does so only under this other name.
rename = getattr(os, "replace", os.rename)


def read(path: str) -> bytes:
    """A file's contents, or nothing if there is no such file."""
    try:
        with open(path, "rb") as file:
            # MicroPython's plain read() grows its buffer 256 bytes at a time.
            size = file.seek(0, 2)
            file.seek(0)
            return file.read(size)
    except OSError as error:
        if error.errno != ENOENT:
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
