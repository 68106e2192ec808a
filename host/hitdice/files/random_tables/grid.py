"""Reads random tables from rows of cells, as in a spreadsheet or a Markdown table."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hitdice.core import ranges
from hitdice.core.ranges import Span
from hitdice.files.cells import looks_like_date
from hitdice.files.entry import quoted
from hitdice.files.random_tables.raw import (
    RawEntry,
    RawTable,
    dice_in_heading,
    sections,
    split_title,
)
from hitdice.words import fold

_ROLL_HEADINGS = ("roll", "rolls", "die", "dice", "die roll", "range", "d", "#", "no", "no.", "%")
_WEIGHT_HEADINGS = ("weight", "weights", "frequency")  # of a column with how many faces each has
_WEIGHTS = "A column of weights gives each entry that many faces, in {}."
_HIGH_HEADINGS = ("to", "max", "high", "maximum")  # of a column with the end of each range
# What a spreadsheet makes of a range such as 1-2: 2-Jan, Jan-02, 02/01/2026 or 2026-01-02.


class Row(NamedTuple):
    where: str
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip()]


class Part(NamedTuple):
    """The rows of one table, in a grid where several may stand one under another."""

    where: str
    title: str  # or ""
    header: Row  # with no cells, if there is none
    rows: list[Row]


def is_roll_heading(heading: str) -> bool:
    return fold(heading) in _ROLL_HEADINGS + _WEIGHT_HEADINGS or bool(dice_in_heading(heading))


def find_roll_column(rows: list[Row]) -> int | None:
    """Return the index of the column that numbers the rows, if any. `rows` may include a header.

    Most of its cells are ranges. Unless it is first, they run on from 1 or its heading is a die.
    """
    width = max(len(row.cells) for row in rows)
    for column in range(width if width > 1 else 0):
        cells = [cell for row in rows if (cell := row.cell(column))]
        spans = [found for cell in cells if (found := ranges.parse_spans(cell))]
        date_count = sum(map(looks_like_date, cells))
        has_heading = any(map(is_roll_heading, cells[:3]))
        if not (spans or date_count) or 2 * (len(spans) + date_count + has_heading) < len(cells):
            continue
        if column == 0 or has_heading or (spans[1:] and _runs_on(spans, 1)):
            return column
    return None


def _runs_on(spans: list[list[Span]], first: int) -> bool:
    """Return whether the entries start at `first`, and each follows on from the one before."""
    starts = [first, *(entry[-1][1] + 1 for entry in spans)]
    return [entry[0][0] for entry in spans] == starts[:-1]


def _starts_more_entries(header: Row, rows: list[Row], column: int, previous: int) -> bool:
    """Return whether a column numbers more entries, to the right of roll column `previous`."""
    spans, previous_spans = [
        [found for row in rows if (found := ranges.parse_spans(row.cell(index)))]
        for index in (column, previous)
    ]
    heading = header.cell(column)
    if not (spans and previous_spans):
        return False
    if heading:
        return heading == header.cell(previous) or bool(dice_in_heading(heading))
    return _runs_on(spans, previous_spans[-1][-1][1] + 1)


def divide(rows: list[Row], roll_column: int) -> Iterator[Part]:
    """Yield each table's rows, without empty rows, `#` comments or repeats of its header."""
    rows = [row for row in rows if row.filled()]
    # A range that became a date still marks a row as an entry, so that its fault is reported.
    spans = [
        [(ranges.NO_LIMIT, ranges.NO_LIMIT)]
        if looks_like_date(row.cell(roll_column)) and row.filled()[1:]
        else ranges.parse_spans(row.cell(roll_column))
        for row in rows
    ]
    for title_indexes, body in sections(spans):
        header_index = _header_index(rows, title_indexes, roll_column)
        header = Row("", []) if header_index is None else rows[header_index]
        above = rows[
            title_indexes.start : title_indexes.stop if header_index is None else header_index
        ]
        titles = [row.filled()[0] for row in above if split_title(row.filled()[0])[0]]
        entries = [
            rows[index]
            for index in range(title_indexes.start + len(above), body.stop)
            if spans[index] or not _is_header_or_comment(rows[index], header)
        ]
        yield Part(rows[title_indexes.start].where, "".join(titles[:1]), header, entries)


def _is_header_or_comment(row: Row, header: Row) -> bool:
    return row.cells == header.cells or row.filled()[0].startswith("#")


def _header_index(rows: list[Row], above: range, roll_column: int) -> int | None:
    """Return which of the rows `above` a table's entries is its header, if any is.

    It is the last with a die's heading, or else the last row, if that has several cells.
    """
    with_a_die = [index for index in above if is_roll_heading(rows[index].cell(roll_column))]
    if with_a_die:
        return with_a_die[-1]
    return above[-1] if above and rows[above[-1]].filled()[1:] else None


def read_grid(table: RawTable, header: Row, rows: list[Row], roll_column: int) -> list[RawTable]:
    """Fill in `table` from the rows, and return it with any tables that stand beside it.

    Further columns with a die's heading continue the table, or else start another one.
    """
    width = max(len(row.cells) for row in [header, *rows])
    starts = [roll_column]
    for column in range(roll_column + 2, width - 1):
        if column > starts[-1] + 1 and _starts_more_entries(header, rows, column, starts[-1]):
            starts.append(column)
    tables = [table]
    qualifiers = table.qualifiers
    if fold(header.cell(roll_column)) in _WEIGHT_HEADINGS:
        table.notes[_WEIGHTS] = table.name
    for start, end in zip(starts, [*starts[1:], width], strict=True):
        text_columns = [*range(start if start == roll_column else 0), *range(start + 1, end)]
        if fold(header.cell(start + 1)) in _HIGH_HEADINGS and start + 1 in text_columns:
            text_columns.remove(start + 1)
        part = RawTable(table.where, table.name)
        for row, roll in zip(rows, _roll_cells(header, rows, start), strict=True):
            if roll is not None:
                _add_row(part, row.where, roll, _joined_text(header, row, text_columns))
        dice = dice_in_heading(header.cell(start))
        if _starts_again(tables[-1], part) or (
            start > roll_column and dice not in ("", tables[-1].dice)
        ):
            tables.append(RawTable(table.where, table.name))
        if not tables[-1].entries:
            tables[-1].dice = dice or tables[-1].dice
            tables[-1].qualifiers = qualifiers + [header.cell(index) for index in text_columns[:1]]
        tables[-1].entries += part.entries
        tables[-1].faults += part.faults
    return tables


def _roll_cells(header: Row, rows: list[Row], column: int) -> Iterator[str | None]:
    """Yield each row's range as text, also from weights or two ends. A weight of 0 gives None."""
    has_weights = fold(header.cell(column)) in _WEIGHT_HEADINGS
    has_two_ends = fold(header.cell(column + 1)) in _HIGH_HEADINGS
    next_face = 1
    for row in rows:
        roll = row.cell(column)
        if has_weights and re.fullmatch("[0-9]{1,4}", roll):
            yield f"{next_face}-{next_face + int(roll) - 1}" if int(roll) else None
            next_face += int(roll)
        elif has_two_ends and row.cell(column + 1):
            yield f"{roll}-{row.cell(column + 1)}"
        else:
            yield roll


def _starts_again(table: RawTable, part: RawTable) -> bool:
    """Return whether the part starts at a number that the table has already."""
    starts = [entry.spans[0][0] for entry in part.entries[:1] if entry.spans]
    return any(ranges.holds(one.spans or (), low) for low in starts for one in table.entries)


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
