"""File operations that behave alike on littlefs and on a laptop's disk."""

import os
from errno import ENOENT

from hitdice_rules import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

_CORRUPT = const(84)  # littlefs's error number
_PIECE = const(768)  # bytes read at a time
_REST = const(192)  # more bytes in which to look for the end of a line
# littlefs renames over an existing file, and Windows does so only under this other name.
rename = getattr(os, "replace", os.rename)


def each_piece(path: str, at: int = 0) -> "Generator[bytes, None, None]":
    """A file in pieces that end where lines do. There are none if the file is missing.

    A Pico's heap can have plenty free, and yet no run of 8 KB for a whole file.
    """
    try:
        with open(path, "rb") as file:
            file.seek(at)
            while piece := file.read(_PIECE):
                more = file.readline(_REST)
                size = len(piece) + len(more)
                if len(more) == _REST and (end := piece.rfind(b"\n") + 1):
                    # A long line starts here. It gets a piece of its own.
                    file.seek(end - size, 1)
                    yield piece[:end]
                    continue
                # Find the end of a long line first, so that it can be read with no copy.
                while len(more) == _REST and not more.endswith(b"\n"):
                    piece, more = b"", file.readline(_REST)
                    size += len(more)
                if piece:
                    yield piece + more
                else:
                    file.seek(-size, 1)
                    yield file.read(size)
    except OSError as error:
        if error.errno not in (ENOENT, _CORRUPT):
            raise


def pieces(path: str) -> list[bytes]:
    return list(each_piece(path))


def read(path: str) -> bytes:
    return b"".join(each_piece(path))


def numbers(path: str) -> list[int]:
    return [int(word.decode()) for word in read(path).split() if word.isdigit()]


def number(path: str) -> int:
    """The number that a file holds, or 0."""
    digits = read(path).strip()  # `numbers` would take more stack than a boot has to spare
    return int(digits.decode()) if digits.isdigit() else 0


def write(path: str, data: "bytes | list[bytes]", after: int = 0) -> None:
    """Overwrite a file, or add to one of `after` bytes. littlefs does it wholly or not at all."""
    try:
        with open(path, "ab" if after else "wb") as file:
            for piece in data if isinstance(data, list) else (data,):
                file.write(piece)
    except OSError:
        if hasattr(os, "truncate"):  # a laptop's full disk keeps part of a write
            os.truncate(path, after)
        raise


def replace(path: str, data: "bytes | list[bytes]") -> None:
    """Leave the old contents or the new, whenever the power goes."""
    write(path + ".new", data)
    rename(path + ".new", path)


def finish_renames(folder: str) -> None:
    """Finish a rename that a power cut interrupted. Until then littlefs can hide a file.

    Any attempt at a change finishes the rename first, even an attempt that then fails.
    """
    try:
        os.remove(folder + "/nothing")
    except OSError:
        pass
