"""Reads a text file in whichever encoding an editor or a spreadsheet saved it."""

import re
import sys
from collections.abc import Callable
from pathlib import Path

from hitdice.errors import Problem

MEGABYTE = 1024 * 1024
LARGEST_FILE = 5  # MB

# (the bytes that such a file starts with, what the file is, the remedy)
_NOT_TEXT = (
    (b"PK\x03\x04", "a workbook or an archive", "Save the sheet as .xlsx or CSV."),
    (b"\xd0\xcf\x11\xe0", "an Office document", "Save the sheet as .xlsx or CSV."),
    (b"{\\rtf", "rich text", "Save it as plain text."),
    (b"%PDF", "a PDF", "Give a CSV, .xlsx, TOML or JSON file."),
    (b"SQLite format 3", "a campaign file", "Open it with `hitdice -c FILE`, or export it first."),
)
# Only Unicode and Windows' Western code page are detected. A short list of names is too little
# text to tell more encodings apart.
_CERTAIN_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32")
_DETECTED_ENCODINGS = (*_CERTAIN_ENCODINGS, "utf-16-le", "utf-16-be", "cp1252")
_SAVE_AS_UTF8 = "Save it as UTF-8, or name its encoding with --encoding."


def guess_encoding(data: bytes) -> str:
    """Return the data's likely encoding.

    ASCII is reported as UTF-8, because later data in the same stream may not be ASCII.
    """
    import chardet  # imported late, since importing it takes 50 ms

    detected = chardet.detect(
        data, include_encodings=_DETECTED_ENCODINGS, max_bytes=2**31, compat_names=False
    )
    return (detected["encoding"] or "ascii").replace("ascii", "utf-8")


def read_bytes(name: str, max_megabytes: int = LARGEST_FILE) -> bytes:
    """Return the bytes of a file, or of standard input if `name` is `-`.

    At most one byte more than `max_megabytes` is read, so the caller can detect a larger file.
    """
    try:
        if name == "-":
            return sys.stdin.buffer.read(max_megabytes * MEGABYTE + 1)
        with Path(name).expanduser().open("rb") as file:
            return file.read(max_megabytes * MEGABYTE + 1)
    except FileNotFoundError:
        raise Problem(f"There is no file {name}.", "Check its name and folder.") from None
    except OSError as error:
        cause = f"{name} cannot be read: {error.strerror}."
        raise Problem(cause, "Give a file that you can open.") from None


def _ignore_warning(message: str) -> None:
    pass


def read(name: str, remedy: str) -> str:
    """Return the text of a file, or of standard input if `name` is `-`.

    This is for commands that have no --encoding. `remedy` says what kind of file to give, and is
    shown if `decode` refuses the file.
    """
    data = read_bytes(name)
    try:
        return decode(data, name, None, LARGEST_FILE, _ignore_warning)
    except Problem as problem:
        raise Problem(problem.cause, remedy) from None


def decode(
    data: bytes, name: str, encoding: str | None, max_megabytes: int, warn: Callable[[str], object]
) -> str:
    """Return the data as text, with plain newlines and no byte-order mark.

    Raise a Problem if the data is too large, empty or not text. If no `encoding` is given and the
    guessed encoding is uncertain, call `warn` with a message.
    """
    if len(data) > max_megabytes * MEGABYTE:
        raise Problem(f"{name} is too large: the limit is {max_megabytes} MB.", "Split it up.")
    for signature, description, remedy in _NOT_TEXT:
        if data.startswith(signature):
            raise Problem(f"{name} is {description}.", remedy)
    used_encoding = encoding or guess_encoding(data)
    try:
        text = data.decode(used_encoding)
    except LookupError:
        raise Problem(f"There is no encoding {encoding}.", "Try cp1250 or shift_jis.") from None
    except UnicodeError:
        raise Problem(f"{name} is not {encoding or 'readable'} text.", _SAVE_AS_UTF8) from None
    # Old DOS programs end a file with Ctrl-Z.
    text = re.sub("\r\n?", "\n", text).lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text:
        raise Problem(f"{name} is not a text file.", "Give a CSV, TOML or JSON file.")
    if not text.strip():
        raise Problem(f"{name} is empty.", "Save it, then try again.")
    if not encoding and used_encoding not in _CERTAIN_ENCODINGS:
        warn(f"{name} was taken to be in {used_encoding}. If names look wrong, give --encoding.")
    return text
