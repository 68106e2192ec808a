"""Reads random tables from the blocks of a Markdown or HTML page, naming each for its heading."""

from collections.abc import Iterable

from hitdice.core import ranges
from hitdice.files.random_tables import grid
from hitdice.files.random_tables.grid import Row
from hitdice.files.random_tables.lines import Line, add_entries
from hitdice.files.random_tables.markup import Block, Grid, Heading, Items
from hitdice.files.random_tables.raw import RawTable, split_title


def read_page(blocks: Iterable[Block], default_name: str) -> tuple[list[RawTable], list[str]]:
    """Return the page's random tables, and the places of its other tables, which are left out.

    A list counts as a table only if its heading has no real table under it.
    """
    sections: list[tuple[list[Heading], list[Grid], list[Line]]] = [([], [], [])]
    for block in blocks:
        headings, grids, lines = sections[-1]
        if isinstance(block, Heading):
            parents = [heading for heading in headings if heading.level < block.level]
            sections.append(([*parents, block], [], []))
        elif isinstance(block, Items):
            lines += block.lines
        else:
            grids.append(block)

    tables, left_out = [], []
    for headings, grids, lines in sections:
        for rows in [block.rows for block in grids if block.rows]:
            found = _read_grid(rows, headings, default_name)
            tables += found
            if not found:
                left_out.append(rows[0].where)
        if lines[1:] and not grids:
            tables.append(_new_table(lines[0].where, headings, default_name))
            add_entries(tables[-1], lines)
    return tables, left_out


def _new_table(where: str, headings: list[Heading], default_name: str) -> RawTable:
    """Return an empty table that is named for the nearest heading with a name in it."""
    titles = [split_title(heading.text) for heading in headings]
    *parents, name = [name for name, _ in titles if name] or [default_name]
    return RawTable(where, name, titles[-1][1] if titles else "", qualifiers=parents[-1:])


def _read_grid(rows: list[Row], headings: list[Heading], default_name: str) -> list[RawTable]:
    """Return the random tables in a grid, or none if it has several columns and no die."""
    if len(rows[0].cells) == 1:
        table = _new_table(rows[0].where, headings, default_name)
        add_entries(table, [Line(row.where, row.cell(0)) for row in rows[1:] if row.cell(0)])
        return [table] if table.entries else []
    tables = []
    for where, title, header, body in grid.divide(rows, 0):
        heading = header.cell(0)
        is_unlabelled = not heading and grid.find_roll_column(body) == 0
        if grid.is_roll_heading(heading) or is_unlabelled or _counts_up(body):
            table = _new_table(where, headings, default_name)
            table.qualifiers.append(title)
            tables += grid.read_grid(table, header, body, 0)
    return tables


def _counts_up(rows: list[Row]) -> bool:
    """Return whether the first column has only ranges, each following on from the one before."""
    spans = [ranges.parse_spans(row.cell(0)) for row in rows]
    if not all(spans):
        return False
    numbered = ranges.number_entries(spans)
    gaps, overlaps = ranges.gaps_and_overlaps(numbered, ranges.stated_bounds(numbered))
    return 2 * len(gaps + overlaps) < len(rows)
