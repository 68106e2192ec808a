"""Reads random tables from lines of text: `1-3: result`, `4. result`, or a plain list."""

import re
from itertools import pairwise
from typing import NamedTuple

from hitdice.core import parsing, ranges
from hitdice.core.ranges import Span
from hitdice.files.entry import quoted
from hitdice.files.random_tables.checking import LONGEST_ENTRY
from hitdice.files.random_tables.raw import RawEntry, RawTable, sections, split_title
from hitdice.words import fold

_BULLET = re.compile(r"[-*+•·–] +")
_RULE = re.compile(r"[-=_*~ ]{3,}")  # under a title, or between tables
_LEFT_OUT = "These lines between a title and its entries were left out: {}."
_NO_TITLE = (
    "A list's first line was taken as an entry: {}. To make it the title, end it with a colon."
)
# Headings that say only that a list follows.
_COLUMN_HEADINGS = ("result", "results", "entry", "entries", "text", "name", "description", "item")


class Line(NamedTuple):
    where: str
    text: str  # "" for an empty line


def lines_of(text: str, file: str) -> list[Line]:
    return [Line(f"{file}, line {number}", line) for number, line in enumerate(text.split("\n"), 1)]


def read_lines(lines: list[Line], default_name: str) -> list[RawTable]:
    """Return the tables in a text. One with no title is called `default_name`."""
    filled = [line for line in lines if line.text.strip() and not _RULE.fullmatch(line.text)]
    spans = _spans_if_numbered(filled)
    if not spans:
        return _read_plain_lists(lines, default_name)
    tables = []
    for title_indexes, body in sections(spans):
        titles = [filled[index].text for index in title_indexes]
        table = RawTable.titled(
            filled[title_indexes.start].where, "".join(titles[:1]), default_name
        )
        for title in titles[1:]:  # a line such as `d6 Result` may head the entries
            table.dice = table.dice or split_title(title)[1]
        if left_out := [quoted(title) for title in titles[1:] if not split_title(title)[1]]:
            table.notes[_LEFT_OUT] = ", ".join(left_out)
        _add_numbered(table, [filled[index] for index in body])
        tables.append(table)
    return tables


def add_entries(table: RawTable, lines: list[Line]) -> None:
    """Add an entry for each line. Any line may start with numbers and a mark, such as `1-3:`."""
    all_spans = _spans_if_numbered(lines)
    for position, (where, line) in enumerate(lines, 1):
        spans, text, has_mark = ranges.split_numbered(line.strip())
        if all_spans:
            is_numbered = has_mark or all(all_spans)
        else:  # in a plain list, only a number that comes next is one
            is_numbered = has_mark and bool(spans and spans[0][0] == position)
        table.entries.append(
            RawEntry(where, spans, text) if is_numbered else RawEntry(where, None, line)
        )


def continued(text: str, more: str) -> str:
    """Return an entry's text with one more line. Text that is too long already grows no further."""
    return text if len(text) > 2 * LONGEST_ENTRY else f"{text} {more.strip()}"


def _without_bullet(text: str) -> str:
    text = text.strip()
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def _spans_if_numbered(lines: list[Line]) -> list[list[Span] | None]:
    """Return the spans that each line starts with, or [] if the lines are a plain list.

    Without marks, `2 goblins` and `3 rats` could be counts. They are faces only if the numbers on
    nearly all of the lines run on from one another, and either start at 1 or are five or more.
    """
    splits = [ranges.split_numbered(_without_bullet(line.text)) for line in lines]
    all_spans = [spans for spans, _, _ in splits]
    numbered = ranges.number_entries([spans for spans in all_spans if spans])
    marked_count = sum(has_mark for _, _, has_mark in splits)
    following_count = sum(after[0][0] == before[-1][1] + 1 for before, after in pairwise(numbered))
    # An indented line with no number continues an entry, so it does not count.
    line_count = sum(
        bool(spans) or not line.text[0].isspace()
        for spans, line in zip(all_spans, lines, strict=True)
    )
    is_marked = marked_count and 2 * marked_count >= line_count - (marked_count > 1)
    runs_on = following_count and 4 * (following_count + 1) >= 3 * line_count
    runs_on = runs_on and (numbered[0][0][0] <= 1 or following_count > 3)
    # In text that was wrapped at a margin, most lines may continue an entry.
    is_wrapped = marked_count > 2 and following_count + 1 >= marked_count
    return all_spans if is_marked or runs_on or is_wrapped else []


def _add_numbered(table: RawTable, lines: list[Line]) -> None:
    """Add numbered lines. One that is indented or starts in lower case continues the one before."""
    for where, line in lines:
        spans, text, has_mark = ranges.split_numbered(_without_bullet(line))
        last = table.entries[-1] if table.entries else None
        follows = spans and (not last or not last.spans or spans[0][0] == last.spans[-1][1] + 1)
        if spans and (has_mark or follows or not line[0].isspace()):
            table.entries.append(RawEntry(where, spans, text))
        elif last and (line[0].isspace() or line[0].islower()):
            table.entries[-1] = last._replace(text=continued(last.text, line))
        elif not line.startswith("#"):
            remedy = "Start it like `4:` or `4-6:`, or indent it to continue the line before."
            table.add_fault(where, f"{quoted(line)} has no number", remedy)


def _read_plain_lists(lines: list[Line], default_name: str) -> list[RawTable]:
    """Return the plain lists in the lines. Each has one face for each line."""
    tables: list[RawTable] = []
    texts = ["", *(line.text.strip() for line in lines), "", ""]
    filled = [text for text in texts if text and not _RULE.fullmatch(text)]
    has_bullets = 2 * sum(bool(_BULLET.match(text)) for text in filled) >= len(filled)
    for line, before, text, after in zip(lines, texts, texts[1:], texts[2:], strict=False):
        if not text or _RULE.fullmatch(text):
            continue
        is_apart = not before or _RULE.fullmatch(before)
        is_title = (
            re.match(r"#+ ", text)
            or (is_apart and (text.endswith(":") or _RULE.fullmatch(after)))
            or (is_apart and has_bullets and not _BULLET.match(text))
            or (not tables and _is_first_line_a_title(texts, filled, default_name))
        )
        if is_title or not tables:
            title = text if is_title and not is_column_heading(text) else ""
            if tables and not tables[-1].entries:  # this line only describes the title before it
                tables[-1].notes[_LEFT_OUT] = quoted(text)
                continue
            tables.append(RawTable.titled(line.where, title, default_name))
            if not (is_title or has_bullets):
                tables[-1].notes[_NO_TITLE] = f"{quoted(text)} in {default_name}"
        if not is_title:
            tables[-1].entries.append(RawEntry(line.where, None, _without_bullet(text)))
    return tables


def is_column_heading(text: str) -> bool:
    """Return whether a line is a sheet's header, such as `Result` or `Name, Weight`."""
    return fold(text.partition(",")[0]) in _COLUMN_HEADINGS


def _is_first_line_a_title(texts: list[str], filled: list[str], default_name: str) -> bool:
    """Return whether a plain list's first line is its title, and not its first entry.

    It is if it is a column's heading or the file's name, has a die that fits the list, or is
    the only line with a gap after it or with a capital.
    """
    first, *others = filled
    name, dice = split_title(first)
    heading = fold(name.partition(",")[0]).removesuffix("s")
    is_heading = is_column_heading(first) or heading == fold(default_name).removesuffix("s")
    die_fits = parsing.try_parse(parsing.die, dice) == len(others)
    start = texts.index(first)
    rest = "\n".join(texts[start + 1 :]).strip()
    is_set_apart = not texts[start + 1] and "\n" in rest and "\n\n" not in rest
    has_only_capital = first[0].isupper() and others[2:] and all(one[0].islower() for one in others)
    return bool(others and (is_heading or die_fits or is_set_apart or has_only_capital))
