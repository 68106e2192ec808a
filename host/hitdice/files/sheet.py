"""Reads and writes sheets: rows of separated cells under a header, as in a CSV file.

The reader finds the separator and the header row, and skips titles, comments and totals. The writer
escapes any text that a spreadsheet would run as a formula.
"""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from hitdice.errors import Problem
from hitdice.files import numbers
from hitdice.files.entry import (
    NEVER_GUESSED,
    Entry,
    LenientValues,
    canonical_key,
    cell_list,
    quoted,
)
from hitdice.words import nearest

SEPARATORS = ",;\t|"
MAX_ROWS = 5000
MAX_COLUMNS = 256  # not counting empty columns
_HEADER_SEARCH_ROWS = 50  # the header must be among this many rows at the top

# A cell that starts with one of these is a formula. A separator counts as a start, since a
# spreadsheet in another country splits the row there.
_FORMULA = r"\s*[-=+@'＝＋－＠]"
_CELL_START = r"(^|[,;\t])"

Rows = list[tuple[int, list[str]]]  # (row number, cells)


class Sheet(NamedTuple):
    columns: list[str]  # the keys of the recognised columns
    ignored: list[str]  # the headings of the other columns
    entries: list[Entry]
    name_heading: str  # the heading over the names, such as "monsters"


def read_sheet(
    text: str,
    name: str,
    known: Sequence[str],
    decimal_mark: str | None,
    data_columns: Iterable[str] = (),
    fraction_columns: Iterable[str] = (),
) -> Sheet:
    """Parse a sheet into an entry for each row of data. `known` lists the keys to look for.

    A row with a value in one of `data_columns` is never taken for a comment or a row of totals. If
    `decimal_mark` is None, it is guessed from the cells in `fraction_columns`.
    """
    separator = _guess_separator(text, known)
    rows = read_rows(text, separator, name)
    header_index = _find_header_row(rows, known)
    if header_index is None:
        raise Problem(
            f"{name} has no header row.",
            "Its first row should name the columns, such as name,class or name,die.",
        )
    number, headings = rows[header_index]
    indexes, ignored = _locate_columns(f"{name}, row {number}", headings, known)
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
        with entry.collecting_faults():
            if any(cells[len(headings) :]):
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
    return Sheet(list(indexes), ignored, entries, canonical_key(headings[indexes["name"]]))


def has_header(text: str, known: Sequence[str]) -> bool:
    rows = enumerate(islice(_reader(text, ",", False), _HEADER_SEARCH_ROWS))
    return _find_header_row(list(rows), known) is not None


def _reader(text: str, separator: str, strict: bool) -> Any:
    lines = io.StringIO(text)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _guess_separator(text: str, known: Sequence[str]) -> str:
    """Return the separator that splits a row near the top into the most known headings."""

    def score(separator: str) -> int:
        lines = text[:20000].split("\n")[:_HEADER_SEARCH_ROWS]
        rows: list[list[str]] = [next(_reader(line, separator, False), []) for line in lines]
        return max(len(_known_headings(cells, known)) for cells in rows)

    return max(SEPARATORS, key=score)


def read_rows(text: str, separator: str, name: str) -> Rows:
    """Return the numbered rows, without empty rows or empty columns."""
    # A space after a closing quote is harmless, but would stop a strict reader.
    text = re.sub(f'(?<=[^ {re.escape(separator)}"])" +(?=[{re.escape(separator)}\n])', '"', text)
    rows: list[tuple[int, dict[int, str], int]] = []  # (number, the cells with text, width)
    number = 0
    used: set[int] = set()
    try:
        for number, cells in enumerate(_reader(text, separator, True), 1):
            if filled := {index: cell.strip() for index, cell in enumerate(cells) if cell.strip()}:
                rows.append((number, filled, len(cells)))
                used.update(filled)
            if len(used) > MAX_COLUMNS:
                raise Problem(
                    f"{name} is too wide: the limit is {MAX_COLUMNS} columns that are not empty.",
                    "Delete those that Hit Dice has no use for.",
                )
            if len(rows) > MAX_ROWS + _HEADER_SEARCH_ROWS:
                raise Problem(f"{name} is too long: the limit is {MAX_ROWS:,} rows.", "Split it.")
    except csv.Error:
        raise Problem(
            f"{name}, row {number + 1}: a cell's quotes do not match, or it is far too long.",
            'Close its quotes, and write a quote inside a cell as "".',
        ) from None
    # A spreadsheet may save thousands of empty columns, anywhere. Dropping them saves time later.
    kept = sorted(used)
    return [
        (row, [cells.get(index, "") for index in kept if index < width])
        for row, cells, width in rows
    ]


def _heading_key(cell: str) -> str:
    """Return a heading's canonical key, without any part in brackets: "xp" for `XP (total)`."""
    return canonical_key(re.sub(r"\(.*\)|\[.*\]", "", cell[:100]))


def _known_headings(cells: Iterable[str], known: Sequence[str]) -> set[str]:
    keys = {_heading_key(cell) for cell in set(cells)}
    return keys & {*known, "players", "monsters", "creatures"}


def _find_header_row(rows: Rows, known: Sequence[str]) -> int | None:
    """Return the index of the first row with the most known headings, or None if no row has any.

    Titles may come before the header. A title such as "Party" is chosen only if no row is better.
    """
    counts = [len(_known_headings(cells, known)) for _, cells in rows[:_HEADER_SEARCH_ROWS]]
    return counts.index(max(counts)) if any(counts) else None


def _locate_columns(
    where: str, headings: list[str], known: Sequence[str]
) -> tuple[dict[str, int], list[str]]:
    """Return the index of each known column by key, and the headings of the other columns.

    Raise a Problem for a duplicate column, a likely misspelling, or no column of names.
    """
    keys = [_heading_key(heading) for heading in headings]
    # A heading such as "Monsters" may stand in place of "Name".
    for alternative in ("creatures", "monsters", "items", "foes", "players"):
        if (
            "name" not in keys
            and alternative in keys
            and (alternative != "items" or "kind" in keys)
        ):
            keys[keys.index(alternative)] = "name"
    indexes: dict[str, int] = {}
    ignored = []
    missing = [key for key in known if key not in (*keys, *NEVER_GUESSED)]
    for index, key in enumerate(keys):
        if key in indexes:
            raise Problem(
                f"{where}: the columns {quoted(headings[indexes[key]])} and "
                f"{quoted(headings[index])} mean the same.",
                "Delete one, or rename it.",
            )
        if key in known:
            indexes[key] = index
        elif close := nearest(key, missing, 0.8):
            raise Problem(
                f"{where}: there is no column {quoted(headings[index])}.",
                f"Did you mean {close}? If not, delete it or rename it.",
            )
        elif headings[index]:
            ignored.append(headings[index])
    if "name" not in indexes:
        raise Problem(f"{where}: no column is called name.", "Add one.")
    return indexes, ignored


def _is_data(cells: list[str], headings: list[str], data_indexes: list[int]) -> bool:
    """Return False for a comment, a dividing line, a repeated header or a row of totals."""
    first = next(cell for cell in cells if cell)
    has_data = any(cells[index] for index in data_indexes if index < len(cells))
    return not (
        cells == headings
        or re.fullmatch(r"[-=:+ ]+", "".join(cells))
        or (not has_data and (first.startswith("#") or canonical_key(first) in ("total", "totals")))
    )


def _guess_decimal_mark(body: Rows, indexes: list[int]) -> str | None:
    """Return the decimal mark that the cells in these columns imply, if they imply just one."""
    cells = [row[index] for _, row in body for index in indexes if index < len(row)]
    marks = {numbers.decimal_mark(cell[:40]) for cell in cells} - {None}
    return marks.pop() if len(marks) == 1 else None


def unescape_formula(cell: str) -> str:
    """Remove the apostrophes that `_format_cell` puts before text that looks like a formula."""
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
