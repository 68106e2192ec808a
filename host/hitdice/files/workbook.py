"""Reads the sheets of an Excel workbook as rows of typed cells."""

import io
import re
import warnings
import zipfile
import zlib

from hitdice.errors import Problem
from hitdice.files.cells import SparseRow
from hitdice.text import MEGABYTE

_MAX_UNPACKED_MB = 100


class Workbook(dict[str, list[SparseRow]]):
    """The rows of each visible sheet that is not empty, by title."""


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and b"xl/workbook.xml" in data


def read_workbook(data: bytes, name: str) -> Workbook:
    """Return the workbook's sheets. A formula is read as the value that was saved with it."""
    import openpyxl  # imported late, since that takes 0.1 s

    from hitdice.files.worksheet import read_worksheet

    sheets = Workbook()
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(member.file_size for member in archive.filelist) > _MAX_UNPACKED_MB * MEGABYTE:
            raise Problem(
                f"{name} is too large: the limit is {_MAX_UNPACKED_MB} MB unpacked.", "Split it up."
            )
        # A program that cannot calculate sets this flag, and may save 0 for every formula.
        is_calculated = not re.search(b'fullCalcOnLoad="(1|true)"', archive.read("xl/workbook.xml"))
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of unknown styles
            for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True).worksheets:
                if sheet.sheet_state == "visible" and (
                    rows := read_worksheet(sheet, is_calculated)
                ):
                    sheets[sheet.title] = rows
    except (
        zipfile.BadZipFile, zlib.error, SyntaxError, LookupError, ValueError, TypeError, OSError,
    ) as error:  # fmt: skip
        raise Problem(f"{name} is a damaged workbook.", "Save it again, or as CSV.") from error
    if not sheets:
        raise Problem(f"{name} is empty.", "Save it, then try again.")
    return sheets
