"""Reads and writes sheets: rows of separated cells under a header, as in a CSV file.

The reader finds the separator and the header row, and skips titles, comments and totals. The writer
escapes any text that a spreadsheet would run as a formula.
"""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from hitdice.errors import Problem
from hitdice.files import numbers
from hitdice.files.cells import (
    HEADER_SEARCH_ROWS,
    Rows,
    SparseRow,
    UnknownCell,
    is_error_value,
    take_rows,
    without_empty_columns,
)
from hitdice.files.entry import Entry, LenientValues, canonical_key, cell_list, quoted
from hitdice.files.headings import count_known, find_header_row, heading_key, locate_columns

SEPARATORS = ",;\t|"
_SUMMARY_ROWS = ("total", "totals", "sum", "average")  # the first cells of rows that are skipped

# A cell that starts with one of these is a formula. A separator counts as a start, since a
# spreadsheet in another country splits the row there.
_FORMULA = r"\s*[-=+@'＝＋－＠]"
_CELL_START = r"(^|[,;\t])"


class Sheet(NamedTuple):
    header: str  # where the header is, for messages
    columns: list[str]  # the keys of the recognised columns
    ignored: list[str]  # the headings of the other columns
    entries: list[Entry]
    name_heading: str  # the heading over the names, such as "monsters"


def read_sheet(
    source: str | list[SparseRow],
    name: str,
    known: Sequence[str],
    decimal_mark: str | None,
    data_columns: Iterable[str] = (),
    fraction_columns: Iterable[str] = (),
) -> Sheet:
    """Parse text, or a workbook's rows, into an entry for each row of data.

    `known` lists the keys to look for. A row with a value in one of `data_columns` is never taken
    for a comment or a row of totals. If `decimal_mark` is None, it is guessed from the cells in
    `fraction_columns`.
    """
    if isinstance(source, str):
        separator = _guess_separator(source, known)
        rows = read_rows(source, separator, name)
    else:
        separator = ""
        rows = without_empty_columns(source, name)
    header_index = find_header_row([cells for _, cells in rows], known)
    if header_index is None:
        raise Problem(
            f"{name} has no header row.",
            "Its first row should name the columns, such as name,class or name,die.",
        )
    number, headings = rows[header_index]
    header = f"{name}, row {number}"
    for heading in headings:
        refuse_unknown(header, heading)
    indexes, other_indexes = locate_columns(header, headings, known)
    data_indexes = [indexes[key] for key in data_columns if key in indexes]
    body = [row for row in rows[header_index + 1 :] if _is_data(row[1], headings, data_indexes)]
    if not body:
        raise Problem(f"{name} has no rows under its header.", "Add one for each creature.")
    decimal_mark = decimal_mark or _guess_decimal_mark(
        body, [indexes[key] for key in fraction_columns if key in indexes]
    )
    entries = []
    for number, cells in body:
        padded = cells + [""] * len(headings)
        values = LenientValues(
            {key: unescape_formula(padded[index]) for key, index in indexes.items()}
        )
        entry = Entry(f"{name}, row {number}", values, decimal_mark)
        entry.original_keys |= {key: headings[index] for key, index in indexes.items()}
        entry.other_cells = {headings[index]: padded[index] for index in other_indexes}
        with entry.collecting_faults():
            if separator and any(cells[len(headings) :]):
                entry.refuse(
                    "it has more cells than the header has columns",
                    f"Put quotes around any cell that holds {separator!r}.",
                )
            filled = [cell for cell in cells if cell]
            if len(indexes) > 1 and len(filled) == 1 and values["name"]:
                entry.refuse(
                    f"it has only {quoted(values['name'])}", "Fill it in, or delete the row."
                )
        entries.append(entry)
    ignored = [headings[index] for index in other_indexes]
    return Sheet(header, list(indexes), ignored, entries, heading_key(headings[indexes["name"]]))


def refuse_unknown(where: str, cell: str) -> None:
    """Raise a Problem if the cell's value cannot be known."""
    if isinstance(cell, UnknownCell):
        raise Problem(f"{where}: cell {cell} {cell.cause}.", cell.remedy)


def _reader(text: str, separator: str, strict: bool) -> Any:
    lines = io.StringIO(text)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _guess_separator(text: str, known: Sequence[str]) -> str:
    """Return the separator that splits a row near the top into the most known headings."""

    def score(separator: str) -> int:
        lines = text[:20000].split("\n")[:HEADER_SEARCH_ROWS]
        rows: list[list[str]] = [next(_reader(line, separator, False), []) for line in lines]
        return max(count_known(cells, known) for cells in rows)

    return max(SEPARATORS, key=score)


def read_rows(text: str, separator: str, name: str) -> Rows:
    """Return the numbered rows, without empty rows or empty columns."""
    # A space after a closing quote is harmless, but would stop a strict reader.
    text = re.sub(f'(?<=[^ {re.escape(separator)}"])" +(?=[{re.escape(separator)}\n])', '"', text)
    widths: dict[int, int] = {}  # by row number

    def sparse_rows() -> Iterator[SparseRow]:
        number = 0
        try:
            for number, cells in enumerate(_reader(text, separator, True), 1):
                filled = {index: cell.strip() for index, cell in enumerate(cells) if cell.strip()}
                if filled:
                    widths[number] = len(cells)
                    yield number, filled
        except csv.Error:
            raise Problem(
                f"{name}, row {number + 1}: a cell's quotes do not match, or it is far too long.",
                'Close its quotes, and write a quote inside a cell as "".',
            ) from None

    rows = take_rows(sparse_rows())
    # A row keeps its empty cells at the end, since a header may have columns with no heading.
    used = {index for _, cells in rows for index in cells}
    for number, cells in rows:
        cells |= {index: "" for index in used if index < widths[number] and index not in cells}
    return without_empty_columns(rows, name)


def _is_data(cells: list[str], headings: list[str], data_indexes: list[int]) -> bool:
    """Return False for a comment, a dividing line, a repeated header or a row of totals."""
    first = next(cell for cell in cells if cell)
    is_comment = first.startswith("#") and not is_error_value(first)
    has_data = any(cells[index] for index in data_indexes if index < len(cells))
    return not (
        cells == headings
        or re.fullmatch(r"[-=:+ ]+", "".join(cells))
        or (not has_data and (is_comment or canonical_key(first) in _SUMMARY_ROWS))
    )


def _guess_decimal_mark(body: Rows, indexes: list[int]) -> str | None:
    """Return the decimal mark that the text in these columns implies, if it implies just one.

    A workbook's numbers are left out, since they say nothing about how its text is written.
    """
    cells = [row[index] for _, row in body for index in indexes if index < len(row)]
    marks = {numbers.decimal_mark(cell[:40]) for cell in cells if type(cell) is str} - {None}
    return marks.pop() if len(marks) == 1 else None


def unescape_formula(cell: str) -> str:
    """Remove the apostrophes that `_format_cell` puts before text that looks like a formula."""
    if "'" not in cell:
        return cell  # with its type, if it is from a workbook
    return re.sub(f"{_CELL_START}'(?={_FORMULA})", r"\1", cell)


def _format_cell(value: object) -> object:
    """Return the value as a cell. A list is joined with bars if it would read back, else JSON."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        joined = " | ".join(map(str, value))
        value = joined if cell_list(joined) == value else json.dumps(value, ensure_ascii=False)
    if isinstance(value, str):
        return re.sub(f"{_CELL_START}(?={_FORMULA})", r"\1'", value)
    return value


def write_sheet(columns: Sequence[str], rows: Iterable[dict[str, Any]]) -> str:
    """Return the rows as CSV, with an apostrophe before any text that looks like a formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([_format_cell(row.get(column, "")) for column in columns] for row in rows)
    return text.getvalue()
