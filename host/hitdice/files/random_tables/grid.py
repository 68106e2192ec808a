"""Reads random tables from rows of cells, as in a spreadsheet or a Markdown table."""

import re
from typing import NamedTuple

from hitdice.core import ranges
from hitdice.files.entry import quoted
from hitdice.files.random_tables.raw import RawEntry, RawTable, dice_in_heading
from hitdice.words import fold

_ROLL_HEADINGS = ("roll", "rolls", "die", "dice", "die roll", "range", "d", "#", "no", "no.", "%")
_HIGH_HEADINGS = ("to", "max", "high", "maximum")  # of a column with the end of each range
# What a spreadsheet makes of a range such as 1-2: 2-Jan, Jan-02, 02/01/2026 or 2026-01-02.
_DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}.*|\d{1,2}[-. ]+[^\W\d]{3}|[^\W\d]{3}[-. ]+\d+")


class Row(NamedTuple):
    where: str
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""


def is_roll_heading(heading: str) -> bool:
    return fold(heading) in _ROLL_HEADINGS or bool(dice_in_heading(heading))


def looks_like_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell))


def find_roll_column(rows: list[Row]) -> int | None:
    """Return the index of the column that numbers the rows, if any. `rows` may include a header.

    Most of its cells are ranges. Unless it is the first, they start at 1 or it has a die's heading.
    """
    width = max(len(row.cells) for row in rows)
    for column in range(width if width > 1 else 0):
        cells = [cell for row in rows if (cell := row.cell(column))]
        spans = [found for cell in cells if (found := ranges.parse_spans(cell))]
        date_count = sum(map(looks_like_date, cells))
        has_heading = any(map(is_roll_heading, cells[:3]))
        if not (spans or date_count) or 2 * (len(spans) + date_count + has_heading) < len(cells):
            continue
        is_rising = bool(spans) and spans[0][0][0] == 1 and spans == sorted(spans)
        if column == 0 or has_heading or (is_rising and spans[0] != spans[-1]):
            return column
    return None


def read_grid(table: RawTable, header: Row, rows: list[Row], roll_column: int) -> list[RawTable]:
    """Fill in `table` from the rows, and return it with any tables that stand beside it.

    Further columns with a die's heading continue the table, or else start another one.
    """
    width = max(len(row.cells) for row in [header, *rows])
    heading = header.cell(roll_column)
    starts = [roll_column] + [
        column
        for column in range(roll_column + 2, width - 1)
        if (dice_in_heading(header.cell(column)) or header.cell(column) == heading != "")
        and any(ranges.parse_spans(row.cell(column)) for row in rows)
    ]
    tables = [table]
    for start, end in zip(starts, [*starts[1:], width], strict=True):
        text_columns = [*range(start if start == roll_column else 0), *range(start + 1, end)]
        high_column = start + 1 if fold(header.cell(start + 1)) in _HIGH_HEADINGS else None
        text_columns = [column for column in text_columns if column != high_column]
        part = RawTable(table.where, table.name, qualifiers=list(table.qualifiers))
        for row in rows:
            roll = row.cell(start)
            if high_column and row.cell(high_column):
                roll += f"-{row.cell(high_column)}"
            _add_row(part, row.where, roll, _joined_text(header, row, text_columns))
        if not _continues(tables[-1], part):
            tables.append(RawTable(table.where, table.name, qualifiers=list(part.qualifiers)))
        if not tables[-1].entries:
            tables[-1].dice = dice_in_heading(header.cell(start)) or tables[-1].dice
            tables[-1].qualifiers += [header.cell(column) for column in text_columns[:1]]
        tables[-1].entries += part.entries
        tables[-1].faults += part.faults
    return tables


def _continues(table: RawTable, part: RawTable) -> bool:
    """Return whether the part's numbers go on from the table's."""
    if not (table.entries and part.entries):
        return True
    first_spans = {tuple(entry.spans or ()) for entry in table.entries}
    return tuple(part.entries[0].spans or ()) not in first_spans and (
        (part.entries[0].spans or [])[0][0] > (table.entries[0].spans or [])[0][0]
    )


def _joined_text(header: Row, row: Row, columns: list[int]) -> str:
    """Return a row's text. Each cell after the first comes after its column's heading, if any."""
    text = ""
    for column in columns:
        cell, heading = row.cell(column), header.cell(column)
        if cell and not text:
            text = cell
        elif cell.strip("-–— "):
            text += f"; {heading}: {cell}" if heading else f", {cell}"
    return text


def _add_row(table: RawTable, where: str, roll: str, text: str) -> None:
    spans = ranges.parse_spans(roll)
    if spans:
        table.entries.append(RawEntry(where, spans, text))
    elif looks_like_date(roll):
        table.add_fault(
            where,
            f"{quoted(roll)} is a date, which a spreadsheet makes of a range such as 1-2",
            "Format that column as text, and type the range again.",
        )
    elif roll.strip("-–— "):
        table.add_fault(where, f"{quoted(roll)} is no number or range", "Write it like 5 or 1-2.")
    elif text.strip("-–— "):
        table.add_fault(where, f"{quoted(text)} has no number", "Give it one, such as 5 or 1-2.")
