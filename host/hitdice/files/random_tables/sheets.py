"""Reads random tables from a sheet: a roll column and text columns, or only text."""

import csv
import re

from hitdice.core import ranges
from hitdice.files.cells import Rows, SparseRow, without_empty_columns
from hitdice.files.random_tables import grid
from hitdice.files.random_tables.grid import Row
from hitdice.files.random_tables.lines import Line, is_column_heading, read_lines
from hitdice.files.random_tables.raw import RawTable
from hitdice.files.sheet import read_rows, refuse_unknown, unescape_formula

_SEPARATORS = "\t;|,"  # a comma comes last, since text and ranges such as 11,12 hold commas too
_NUMBERED_ROW = re.compile(r'"?\d+(?: ?[-–] ?\d+)?"? ?[,;](?! ?\d)')
_SAMPLE_LINES = 200
_TITLE_ROWS = 6  # at most, with the heading under them


def looks_like_sheet(text: str) -> bool:
    """Return whether most lines start with a range and then a comma or a semicolon."""
    lines = [line for line in text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES] if line.strip()]
    return 2 * sum(bool(_NUMBERED_ROW.match(line)) for line in lines) > len(lines)


def read_sheet(text: str, file: str, default_name: str) -> list[RawTable]:
    """Return the tables in CSV text. They may stand one under another, each with its title."""
    text = re.sub(r'(?i)\A"?sep=.*', "", text)  # a line that is only for Excel
    return _read_tables(read_rows(text, _guess_separator(text), file), file, default_name)


def read_workbook_sheet(sheet: list[SparseRow], file: str, default_name: str) -> list[RawTable]:
    """Return the tables in one sheet of a workbook."""
    for number, cells in sheet:
        for cell in cells.values():
            refuse_unknown(f"{file}, row {number}", cell)
    return _read_tables(without_empty_columns(sheet, file), file, default_name)


def _read_tables(numbered_rows: Rows, file: str, default_name: str) -> list[RawTable]:
    rows = [
        Row(f"{file}, row {number}", [unescape_formula(cell) for cell in cells])
        for number, cells in numbered_rows
    ]
    column = grid.find_roll_column(rows) if rows else None
    if column is None:
        return _read_text_column([number for number, _ in numbered_rows], rows, default_name)
    tables = []
    for part in grid.divide(rows, column):
        table = RawTable.titled(part.where, part.title, default_name)
        tables += grid.read_grid(table, part.header, part.rows, column)
    return tables


def _read_text_column(numbers: list[int], rows: list[Row], default_name: str) -> list[RawTable]:
    """Return the tables in a sheet that has no roll column. `numbers` are those of the rows."""
    lines: list[Line] = []
    for previous, number, row in zip([0, *numbers], numbers, rows, strict=False):
        if lines and number > previous + 1:  # an empty row may set a title apart
            lines.append(Line("", ""))
        lines.append(Line(row.where, ", ".join(row.filled())))
    # Rows above a heading such as `Result` are titles, of which the first names the table.
    for index, line in enumerate(lines[1:_TITLE_ROWS], 1):
        if is_column_heading(line.text) and not is_column_heading(lines[0].text):
            lines[: index + 1] = [Line(rows[0].where, f"# {rows[0].filled()[0]}")]
            break
    return read_lines(lines, default_name)


def _guess_separator(text: str) -> str:
    """Return the separator that makes the most rows start with a range.

    With no ranges, it is one that every row has, or else a comma.
    """
    lines = [line for line in text.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES] if line.strip()]

    def score(separator: str) -> tuple[int, bool]:
        rows = [next(csv.reader([line[:1000]], delimiter=separator)) for line in lines]
        divided = [cells for cells in rows if cells[1:]]
        numbered = [cells for cells in divided if any(map(ranges.parse_spans, cells))]
        return len(numbered), len(divided) == len(rows) or separator == ","

    return max(_SEPARATORS, key=score)
