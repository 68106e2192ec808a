"""A file's text, however an editor or a spreadsheet saved it."""

import codecs
import re
import sys
from pathlib import Path

from hitdice.errors import Problem

MEGABYTE = 1024 * 1024
LARGEST_FILE = 5  # MB

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_NOT_TEXT = (
    (b"PK\x03\x04", "a workbook or an archive", "Save the sheet as CSV."),
    (b"\xd0\xcf\x11\xe0", "an Office document", "Save the sheet as CSV."),
    (b"{\\rtf", "rich text", "Save it as plain text."),
    (b"%PDF", "a PDF", "Give a CSV, TOML or JSON file."),
    (b"SQLite format 3", "a campaign file", "Open it with `hitdice -c FILE`, or export it first."),
)
_AS_UTF8 = "Save it as UTF-8, or name its encoding with --encoding."


def read_bytes(name: str, most: int = LARGEST_FILE) -> bytes:
    """Up to one byte more than `most` MB, from a file or, for `-`, standard input."""
    try:
        if name == "-":
            return sys.stdin.buffer.read(most * MEGABYTE + 1)
        with Path(name).expanduser().open("rb") as file:
            return file.read(most * MEGABYTE + 1)
    except FileNotFoundError:
        raise Problem(f"There is no file {name}.", "Check its name and folder.") from None
    except OSError as error:
        raise Problem(
            f"{name} cannot be read: {error.strerror}.", "Give a file that you can open."
        ) from None


def decode(data: bytes, name: str, encoding: str | None = None, most: int = LARGEST_FILE) -> str:
    """Text with plain newlines and no byte-order mark."""
    if len(data) > most * MEGABYTE:
        raise Problem(f"{name} is too large: the limit is {most} MB.", "Split it up.")
    for start, what, remedy in _NOT_TEXT:
        if data.startswith(start):
            raise Problem(f"{name} is {what}.", remedy)
    try:
        text = data.decode(encoding) if encoding else _detect(data, name)
    except LookupError:
        raise Problem(f"There is no encoding {encoding}.", "Try cp1250 or shift_jis.") from None
    except UnicodeError:
        raise Problem(f"{name} is not {encoding or 'readable'} text.", _AS_UTF8) from None
    # Old DOS programs end a file with Ctrl-Z.
    text = re.sub("\r\n?", "\n", text).lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text:
        raise Problem(f"{name} is not a text file.", "Give a CSV, TOML or JSON file.")
    if not text.strip():
        raise Problem(f"{name} is empty.", "Save it, then try again.")
    return text


def _detect(data: bytes, name: str) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if even + odd > len(data) // 5:
        return data.decode("utf-16-le" if odd > even else "utf-16-be")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        text = data.decode("cp1252")
    # Windows' Western encoding reads nearly any bytes. Other encodings give themselves away
    # by a pile of accents, or by a sign or a stray capital in the middle of a word.
    for word in re.finditer(r"[^\0-@\[-`{-\x7f\xa0]+", text):
        if not word[0].isascii() and not _could_be_western(word[0]):
            line = text.count("\n", 0, word.start()) + 1
            raise Problem(f"{name}, line {line}: the encoding of {word[0]!r} is unclear.", _AS_UTF8)
    return text


def _could_be_western(word: str) -> bool:
    letters = word.strip("‘’“”„«»–—…¡¿®™")
    if not any(map(str.isalpha, letters)):
        return len(letters) < 2
    return re.sub("[’´–—…]", "", letters).isalpha() and not re.search(
        "[À-ÿ]{3}|[a-z][À-ÞŠŒŽŸ]|[ƒˆ]", letters
    )
