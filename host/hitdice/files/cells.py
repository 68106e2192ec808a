"""The cells of a sheet: their types, and the rows that hold them.

A cell is text. One from a workbook may be of a subclass of `str` that says what it really holds.
"""

import re
from collections.abc import Iterable

from hitdice.errors import Problem

MAX_ROWS = 5000
MAX_COLUMNS = 256  # not counting empty columns
HEADER_SEARCH_ROWS = 50  # the header must be among this many rows at the top

SparseRow = tuple[int, dict[int, str]]  # (row number, the cells that are not empty, by column)
Rows = list[tuple[int, list[str]]]  # (row number, cells)

# How spreadsheets write a date: 2026-01-02, 2/1/2026, 2/1/26, 02.01., 2-Jan or Jan-26. Hit Dice
# such as 8/12/16 do not match.
_DATE = re.compile(
    r"(\d{4}[-/.] ?\d\d?[-/.] ?\d\d?|\d\d?[-/.] ?\d\d?[-/.] ?(\d{4}|[023]\d))\.?([ T]\d+:.*)?"
    r"|\d\d?\.\d\d?\.|\d\d?([-/.] ?[^\W\d]{3,5}\.?| [^\W\d]{3})([-/. ]\d+)?|[^\W\d]{3}[-. ]+\d+"
)
_ERROR_VALUE = re.compile(r"#(N/A|(DIV/0|REF|VALUE|NUM|NULL|SPILL|ERROR)!|NAME\?)|Err:\d{3}")


class NumberCell(str):
    """A number, written with a decimal point and no thousands mark."""


class DateCell(str):
    """A date or a time, in ISO format."""


class UnknownCell(str):
    """A cell whose value cannot be known. Its text is the cell's address, such as D3."""

    cause: str  # what the cell holds, such as "is a formula with no saved value"
    remedy: str

    @classmethod
    def of(cls, address: str, cause: str, remedy: str) -> "UnknownCell":
        cell = cls(address)
        cell.cause, cell.remedy = cause, remedy
        return cell


def looks_like_date(cell: str) -> bool:
    return isinstance(cell, DateCell) or bool(_DATE.fullmatch(cell))


def is_error_value(cell: str) -> bool:
    """Return whether the text is what a spreadsheet shows for a formula that failed."""
    return bool(_ERROR_VALUE.fullmatch(cell))


def take_rows(rows: Iterable[SparseRow]) -> list[SparseRow]:
    """Return the rows that are not empty, and stop reading once they are past a limit."""
    taken = []
    columns: set[int] = set()
    for number, cells in rows:
        if cells:
            taken.append((number, cells))
            columns.update(cells)
        if len(columns) > MAX_COLUMNS or len(taken) > MAX_ROWS + HEADER_SEARCH_ROWS:
            break
    return taken


def without_empty_columns(rows: list[SparseRow], name: str) -> Rows:
    """Return the rows from `take_rows` as lists, or raise a Problem if they are past a limit.

    A spreadsheet may save thousands of empty columns, anywhere.
    """
    columns = sorted({column for _, cells in rows for column in cells})
    if len(columns) > MAX_COLUMNS:
        raise Problem(
            f"{name} is too wide: the limit is {MAX_COLUMNS} columns that are not empty.",
            "Delete those that Hit Dice has no use for.",
        )
    if len(rows) > MAX_ROWS + HEADER_SEARCH_ROWS:
        raise Problem(f"{name} is too long: the limit is {MAX_ROWS:,} rows.", "Split it.")
    aligned = []
    for number, cells in rows:
        last = max(cells)
        aligned.append((number, [cells.get(column, "") for column in columns if column <= last]))
    return aligned
