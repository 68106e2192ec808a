"""An Excel workbook's sheets, as the CSV that it would save."""

import csv
import io
import warnings
import zipfile
from itertools import islice

from hitdice.errors import Problem
from hitdice.text import MEGABYTE

_LARGEST = 100  # MB, unpacked
_LAST_ROW = 20_000


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and b"xl/workbook.xml" in data


def sheets_of(data: bytes, name: str) -> dict[str, str]:
    """By title, those that show and have anything in them. A formula gives its saved value."""
    import openpyxl  # it takes 0.1 s

    sheets = {}
    try:
        unpacked = sum(one.file_size for one in zipfile.ZipFile(io.BytesIO(data)).filelist)
        if unpacked > _LARGEST * MEGABYTE:
            raise Problem(
                f"{name} is too large: the limit is {_LARGEST} MB unpacked.", "Split it up."
            )
        with warnings.catch_warnings(action="ignore"):  # of styles that it does not know
            for sheet in openpyxl.load_workbook(io.BytesIO(data), True, data_only=True).worksheets:
                sheet.reset_dimensions()
                text = io.StringIO()
                csv.writer(text, lineterminator="\n").writerows(islice(sheet.values, _LAST_ROW))
                if sheet.sheet_state == "visible" and text.getvalue().strip(', \n"'):
                    sheets[sheet.title] = text.getvalue()
    except (zipfile.BadZipFile, SyntaxError, LookupError, ValueError, TypeError, OSError) as error:
        raise Problem(f"{name} is a damaged workbook.", "Save it again, or as CSV.") from error
    if not sheets:
        raise Problem(f"{name} is empty.", "Save it, then try again.")
    return sheets
