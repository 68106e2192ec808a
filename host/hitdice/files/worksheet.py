"""Converts one of openpyxl's worksheets to rows of typed cells.

This uses openpyxl's own parser, which is not public, so pyproject.toml pins the minor version. The
public reader pads each row to its last formatted column, knows nothing of merged cells, and gives
a formula with no saved value as an empty cell.
"""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from openpyxl.utils import get_column_letter
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from hitdice.files.cells import DateCell, NumberCell, SparseRow, UnknownCell, take_rows

_NOT_SAVED = "not saved"  # a data type, beside openpyxl's letters


class _Parser(WorkSheetParser):
    """A parser that also marks each formula whose value was not saved."""

    is_calculated = True  # False if a saved 0 may only stand in for a formula's value

    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        if element.find(FORMULA_TAG) is not None and cell["data_type"] == "n":
            value = cell["value"]
            if value is None or (value == 0 and not self.is_calculated):
                cell["data_type"] = _NOT_SAVED
        return cell


def read_worksheet(sheet: Any, is_calculated: bool) -> list[SparseRow]:
    """Return the rows of a read-only worksheet, as `take_rows` does."""
    book = sheet.parent
    with sheet._get_source() as source:
        parser = _Parser(source, sheet._shared_strings, True, book.epoch, book._date_formats)
        parser.is_calculated = is_calculated
        rows = take_rows(_sparse_rows(parser))
    if parser.merged_cells:
        _fill_merged_cells(rows, parser.merged_cells.mergeCell)
    return rows


def _sparse_rows(parser: _Parser) -> Iterator[SparseRow]:
    for number, cells in parser.parse():
        yield number, {cell["column"]: text for cell in cells if (text := _typed_text(cell))}


def _typed_text(cell: Any) -> str:
    """Return a parsed cell as text, of the subclass for its type."""
    value, data_type = cell["value"], cell["data_type"]
    if data_type in (_NOT_SAVED, "e"):
        address = f"{get_column_letter(cell['column'])}{cell['row']}"
        if data_type == "e":
            return UnknownCell.of(address, f"shows the error {value}", "Correct its formula.")
        remedy = "Open the workbook in a spreadsheet program, recalculate it and save it."
        return UnknownCell.of(address, "is a formula with no saved value", remedy)
    if value is None:
        return ""
    if data_type == "n":
        return NumberCell(f"{value:.15g}")  # a spreadsheet keeps 15 digits
    if data_type == "d":
        return DateCell(str(value).removesuffix(" 00:00:00"))
    return str(value).strip()


def _fill_merged_cells(rows: list[SparseRow], merged_ranges: Any) -> None:
    """Give the value of a cell that is merged downwards to each of its rows that has other cells.

    A cell that is merged across, such as a title, stays in its first column.
    """
    numbers = [number for number, _ in rows]
    cells_by_number = dict(rows)
    for merged in merged_ranges:
        if value := cells_by_number.get(merged.min_row, {}).get(merged.min_col):
            below = slice(
                bisect_right(numbers, merged.min_row), bisect_right(numbers, merged.max_row)
            )
            for _, cells in rows[below]:
                cells[merged.min_col] = value
