"""Writes a file atomically, and asks before replacing an existing file."""

import os
from collections.abc import Callable
from pathlib import Path

from hitdice.errors import Problem


def save(name: str, data: bytes, may_replace: Callable[[], bool], signature: bytes | None) -> None:
    """Write `data` to the named file, through a temporary file.

    An existing file is replaced only if it is empty, if `signature` is near its start, or if
    `may_replace` returns True. An SQLite database is never replaced.
    """
    path = Path(name).expanduser().resolve()
    temporary = path.with_name(f".hitdice-{os.getpid()}.tmp") if path.name else path
    try:
        if path.is_dir():
            raise Problem(f"{name} is a folder.", "Give a file's name.")
        if path.exists() and not path.is_file():  # such as a pipe, which cannot be replaced
            path.write_bytes(data)
            return
        if path.exists():
            _check_replacing(path, name, may_replace, signature)
        try:
            temporary.write_bytes(data)
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise Problem(
            f"{name} cannot be written: {error.strerror}.",
            "Check that its folder exists and has room, and that no other program has it open.",
        ) from None


def _check_replacing(
    path: Path, name: str, may_replace: Callable[[], bool], signature: bytes | None
) -> None:
    with path.open("rb") as file:
        start = file.read(200)
    if start.startswith(b"SQLite format 3"):
        raise Problem(f"{name} is a campaign, or another database.", "Choose another name.")
    if start and not (signature and signature in start) and not may_replace():
        raise Problem(f"{name} is left as it was.", "Choose another name.")
