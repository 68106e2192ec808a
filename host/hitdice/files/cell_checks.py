"""Finds the cells whose value a spreadsheet has lost, so that none is read as something else."""

from collections.abc import Iterable

from hitdice.files.cells import DateCell, NumberCell, is_error_value, looks_like_date
from hitdice.files.entry import Entry, quoted
from hitdice.files.sheet import refuse_unknown

_NUMBER_KEYS = ("hd", "pool", "die", "level", "xp", "gold", "fireballs")
_DATE_SERIALS = range(36_526, 73_051)  # how a spreadsheet stores the days from 2000 to 2099


def check_cells(entry: Entry, keys: Iterable[str]) -> None:
    """Give the entry a fault for each of these keys that holds a date, an error or no value."""
    for key in keys:
        cell = entry.raw(key, "")
        if not (cell and isinstance(cell, str)):
            continue
        with entry.collecting_faults():
            refuse_unknown(entry.where, cell)
            if is_error_value(cell):
                entry.refuse(f"{key} shows the error {cell}", "Correct its formula.")
            if _is_date(key, cell):
                entry.refuse(
                    f"{key} is the date {quoted(cell)}, which a spreadsheet makes of text such as "
                    "1/2 or 1-1",
                    "Format the column as text, and type it again.",
                )


def _is_date(key: str, cell: str) -> bool:
    if key == "hd" and isinstance(cell, NumberCell) and float(cell) in _DATE_SERIALS:
        return True  # the cell's format was changed afterwards
    if key in _NUMBER_KEYS:
        return looks_like_date(cell)
    return key != "notes" and isinstance(cell, DateCell)
