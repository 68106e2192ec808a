"""Converts the sheets of an Excel workbook to CSV text."""

import csv
import io
import warnings
import zipfile
from itertools import islice

from hitdice.errors import Problem
from hitdice.text import MEGABYTE

_MAX_UNPACKED_MB = 100
_MAX_ROWS = 20_000


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and b"xl/workbook.xml" in data


def sheets_of(data: bytes, name: str) -> dict[str, str]:
    """Return the CSV text of each visible sheet that is not empty, by title.

    A formula is read as the value that was saved with it.
    """
    import openpyxl  # imported late, since that takes 0.1 s

    sheets = {}
    try:
        unpacked = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).filelist)
        if unpacked > _MAX_UNPACKED_MB * MEGABYTE:
            raise Problem(
                f"{name} is too large: the limit is {_MAX_UNPACKED_MB} MB unpacked.", "Split it up."
            )
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of unknown styles
            for sheet in openpyxl.load_workbook(io.BytesIO(data), True, data_only=True).worksheets:
                sheet.reset_dimensions()
                text = io.StringIO()
                csv.writer(text, lineterminator="\n").writerows(islice(sheet.values, _MAX_ROWS))
                if sheet.sheet_state == "visible" and text.getvalue().strip(', \n"'):
                    sheets[sheet.title] = text.getvalue()
    except (zipfile.BadZipFile, SyntaxError, LookupError, ValueError, TypeError, OSError) as error:
        raise Problem(f"{name} is a damaged workbook.", "Save it again, or as CSV.") from error
    if not sheets:
        raise Problem(f"{name} is empty.", "Save it, then try again.")
    return sheets
