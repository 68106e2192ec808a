"""A table of rows under a header, as spreadsheets save it and as they can safely open it."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from hitdice.errors import Problem
from hitdice.files import numbers
from hitdice.files.entry import NEVER_GUESSED, Entry, Loose, cell_list, quoted, spelling
from hitdice.words import nearest

SEPARATORS = ",;\t|"
MAX_ROWS = 5000
MAX_COLUMNS = 256  # with anything in them
_DEEPEST_HEADER = 50  # rows

# A cell that starts with one of these is a formula. A separator counts as a start, since a
# spreadsheet in another country splits the row there.
_FORMULA = r"\s*[-=+@'＝＋－＠]"
_STARTS = r"(^|[,;\t])"

Rows = list[tuple[int, list[str]]]  # (row number, cells)


class Sheet(NamedTuple):
    columns: list[str]  # the known ones
    ignored: list[str]  # the headings of the others
    entries: list[Entry]
    names_are: str  # the heading over the names, such as "monsters"


def read_sheet(
    text: str,
    name: str,
    known: Sequence[str],
    mark: str | None,
    telling: Iterable[str] = (),
    fractions: Iterable[str] = (),
) -> Sheet:
    """No comment or row of totals fills a `telling` column. `fractions` show the decimal mark."""
    separator = _separator(text, known)
    rows = _rows(text, separator, name)
    top = _header_row(rows, known)
    if top is None:
        raise Problem(
            f"{name} has no header row.",
            "Its first row should name the columns, such as name,class or name,die.",
        )
    number, headings = rows[top]
    places, ignored = _columns(f"{name}, row {number}", headings, known)
    tells = [places[key] for key in telling if key in places]
    body = [row for row in rows[top + 1 :] if _is_data(row[1], headings, tells)]
    if not body:
        raise Problem(f"{name} has no rows under its header.", "Add one for each creature.")
    mark = mark or _mark_in(body, [places[key] for key in fractions if key in places])
    entries = []
    for number, cells in body:
        padded = cells + [""] * len(headings)
        values = Loose({key: _unguarded(padded[at]) for key, at in places.items()})
        entry = Entry(f"{name}, row {number}", values, mark)
        entry.written |= {key: headings[at] for key, at in places.items()}
        with entry.trying():
            if any(cells[len(headings) :]):
                entry.refuse(
                    "it has more cells than the header has columns",
                    f"Put quotes around any cell that holds {separator!r}.",
                )
            if len(places) > 1 and sum(map(bool, cells)) == 1 and values["name"]:
                entry.refuse(
                    f"it has only {quoted(values['name'])}", "Fill it in, or delete the row."
                )
        entries.append(entry)
    return Sheet(list(places), ignored, entries, spelling(headings[places["name"]]))


def has_header(text: str, known: Sequence[str]) -> bool:
    rows = enumerate(islice(_reader(text, ",", False), _DEEPEST_HEADER))
    return _header_row(list(rows), known) is not None


def _reader(text: str, separator: str, strict: bool) -> Any:
    lines = io.StringIO(text)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _separator(text: str, known: Sequence[str]) -> str:
    """The one that splits a row near the top into the most headings that we know."""

    def score(separator: str) -> int:
        lines = text[:20000].split("\n")[:_DEEPEST_HEADER]
        rows: list[list[str]] = [next(_reader(line, separator, False), []) for line in lines]
        return max(len(_known_in(cells, known)) for cells in rows)

    return max(SEPARATORS, key=score)


def _rows(text: str, separator: str, name: str) -> Rows:
    # A space after a closing quote is harmless, but would stop a strict reader.
    text = re.sub(f'(?<=[^ {re.escape(separator)}"])" +(?=[{re.escape(separator)}\n])', '"', text)
    rows: list[tuple[int, dict[int, str], int]] = []  # (number, the cells with text, width)
    number = 0
    used: set[int] = set()
    try:
        for number, cells in enumerate(_reader(text, separator, True), 1):
            if filled := {at: cell.strip() for at, cell in enumerate(cells) if cell.strip()}:
                rows.append((number, filled, len(cells)))
                used.update(filled)
            if len(used) > MAX_COLUMNS:
                raise Problem(
                    f"{name} is too wide: the limit is {MAX_COLUMNS} columns that are not empty.",
                    "Delete those that Hit Dice has no use for.",
                )
            if len(rows) > MAX_ROWS + _DEEPEST_HEADER:
                raise Problem(f"{name} is too long: the limit is {MAX_ROWS:,} rows.", "Split it.")
    except csv.Error:
        raise Problem(
            f"{name}, row {number + 1}: a cell's quotes do not match, or it is far too long.",
            'Close its quotes, and write a quote inside a cell as "".',
        ) from None
    # A spreadsheet may save thousands of empty columns, anywhere. Nothing later has to walk them.
    kept = sorted(used)
    return [(row, [cells.get(at, "") for at in kept if at < width]) for row, cells, width in rows]


def _heading(cell: str) -> str:
    """`XP (total)` is xp."""
    return spelling(re.sub(r"\(.*\)|\[.*\]", "", cell[:100]))


def _known_in(cells: Iterable[str], known: Sequence[str]) -> set[str]:
    return {_heading(cell) for cell in set(cells)} & {*known, "players", "monsters", "creatures"}


def _header_row(rows: Rows, known: Sequence[str]) -> int | None:
    """Titles come before it. A title such as "Party" alone is taken only if nothing is better."""
    counts = [len(_known_in(cells, known)) for _, cells in rows[:_DEEPEST_HEADER]]
    return counts.index(max(counts)) if any(counts) else None


def _columns(
    where: str, headings: list[str], known: Sequence[str]
) -> tuple[dict[str, int], list[str]]:
    keys = [_heading(heading) for heading in headings]
    for other in ("creatures", "monsters", "items", "foes", "players"):
        if "name" not in keys and other in keys and (other != "items" or "kind" in keys):
            keys[keys.index(other)] = "name"
    places: dict[str, int] = {}
    ignored = []
    for at, key in enumerate(keys):
        if key in places:
            raise Problem(
                f"{where}: the columns {quoted(headings[places[key]])} and "
                f"{quoted(headings[at])} mean the same.",
                "Delete one, or rename it.",
            )
        if key in known:
            places[key] = at
        elif close := nearest(key, [k for k in known if k not in (*keys, *NEVER_GUESSED)], 0.8):
            raise Problem(
                f"{where}: there is no column {quoted(headings[at])}.",
                f"Did you mean {close}? If not, delete it or rename it.",
            )
        elif headings[at]:
            ignored.append(headings[at])
    if "name" not in places:
        raise Problem(f"{where}: no column is called name.", "Add one.")
    return places, ignored


def _is_data(cells: list[str], headings: list[str], tells: list[int]) -> bool:
    """Not a comment, a rule, the header again or a row of totals."""
    first = next(cell for cell in cells if cell)
    described = any(cells[at] for at in tells if at < len(cells))
    return not (
        cells == headings
        or re.fullmatch(r"[-=:+ ]+", "".join(cells))
        or (not described and (first.startswith("#") or spelling(first) in ("total", "totals")))
    )


def _mark_in(body: Rows, spots: list[int]) -> str | None:
    cells = [row[at] for _, row in body for at in spots if at < len(row)]
    marks = {numbers.decimal_mark(cell[:40]) for cell in cells} - {None}
    return marks.pop() if len(marks) == 1 else None


def _unguarded(cell: str) -> str:
    return re.sub(f"{_STARTS}'(?={_FORMULA})", r"\1", cell)


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        joined = " | ".join(map(str, value))
        value = joined if cell_list(joined) == value else json.dumps(value, ensure_ascii=False)
    if isinstance(value, str):
        return re.sub(f"{_STARTS}(?={_FORMULA})", r"\1'", value)
    return value


def write_sheet(columns: Sequence[str], rows: Iterable[dict[str, Any]]) -> str:
    """CSV in which an apostrophe disarms any text that could be taken for a formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([_cell(row.get(column, "")) for column in columns] for row in rows)
    return text.getvalue()
