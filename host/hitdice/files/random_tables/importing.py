"""Loads the random tables in some files into a campaign, in one transaction."""

from collections.abc import Callable
from typing import Any, NamedTuple

from hitdice.campaign import library_edits, random_tables
from hitdice.core.random_tables.collection import TableCollection
from hitdice.core.session import Session
from hitdice.errors import Misuse, Problem
from hitdice.files.faults import Faults
from hitdice.files.random_tables.cross_checks import changed_tables, check_tables
from hitdice.files.random_tables.raw import RawTable
from hitdice.files.random_tables.reading import make_names_unique, read_file
from hitdice.words import list_text


class FoundTables(NamedTuple):
    tables: list[RawTable]
    faults: list[Problem]  # of the files that could not be read at all


def read_files(
    files: list[str], encoding: str | None, warn: Callable[[str], object], name: str | None
) -> FoundTables:
    """Read every file. `name`, if given, is for the only table in them."""
    found = FoundTables([], [])
    for file in files:
        try:
            found.tables.extend(read_file(file, encoding, warn))
        except Problem as problem:
            found.faults.append(problem)
    if name and len(found.tables) > 1:
        raise Misuse(f"--name is for one table, and there are {len(found.tables):,}")
    if name and found.tables:
        found.tables[0].name = name
    return found


def load(session: Session, found: FoundTables, dry_run: bool, skip_bad: bool) -> dict[str, Any]:
    """Save the tables and return a summary as JSON data. Without `skip_bad`, any fault stops it."""
    campaign = session.campaign
    renamed = make_names_unique(found.tables)
    with campaign.transaction():
        existing = TableCollection(campaign)
        tables, notes = check_tables(found.tables, existing)
        faults = found.faults + [fault for raw in found.tables for fault in raw.faults]
        if faults and not (skip_bad and tables):
            error = Faults(faults)
            raise error.with_advice_to_skip(len(tables)) if tables else error
        replaced = changed_tables(tables, existing)
        if not dry_run:
            library_edits.save(campaign, session.library(), random_tables.by_key(tables))
    if renamed:
        notes.insert(0, f"Some tables had the same name, and are now {list_text(renamed, 'and')}.")
    return {
        "tables": [
            {"name": name, "dice": dice, "entries": len(entries)} for name, dice, entries in tables
        ],
        "replaced": replaced,
        "skipped": [fault.cause for fault in faults],
        "notes": notes,
        "saved": not dry_run,
    }
