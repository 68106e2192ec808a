"""Stores the DM's random tables, which stay on the laptop.

Each is a row of the SQL table `random_tables`, which exists only once one has been loaded. A roll
reads just the rows that it needs.
"""

import json
import re
from typing import Any, NamedTuple, Self

from hitdice.campaign.database import DamagedCampaign
from hitdice.campaign.store import Campaign
from hitdice.words import fold
from hitdice_rules.record import dump

_CREATE = """CREATE TABLE IF NOT EXISTS random_tables (
    key TEXT PRIMARY KEY, name TEXT NOT NULL, dice TEXT NOT NULL, size INTEGER NOT NULL,
    placeholders TEXT NOT NULL, entries TEXT NOT NULL)"""
# In an entry's text, braces hold dice or another table's name.
PLACEHOLDER = re.compile(r"\{([^{}]{1,100})\}")


class TableEntry(NamedTuple):
    spans: list[tuple[int, int]]  # the totals that give it, each span as (lowest, highest)
    text: str


class Outline(NamedTuple):
    """What is known of a random table without reading its entries."""

    name: str
    dice: str
    size: int  # how many entries it has
    placeholders: list[str]  # the text of each placeholder in its entries, without repeats


class RandomTable(NamedTuple):
    name: str
    dice: str  # an expression, such as "1d20"
    entries: list[TableEntry]

    @classmethod
    def from_json(cls, name: str, dice: str, entries: list[Any]) -> Self:
        return cls(
            name,
            dice,
            [TableEntry([(low, high) for low, high in spans], text) for spans, text in entries],
        )

    def outline(self) -> Outline:
        found = [text for entry in self.entries for text in PLACEHOLDER.findall(entry.text)]
        return Outline(self.name, self.dice, len(self.entries), list(dict.fromkeys(found)))


def outlines(campaign: Campaign) -> dict[str, Outline]:
    """Return each table's outline by its key, which is its folded name."""
    rows = _select(campaign, "key, name, dice, size, placeholders", "ORDER BY key")
    try:
        return {
            key.decode(): Outline(name.decode(), dice.decode(), size, json.loads(placeholders))
            for key, name, dice, size, placeholders in rows
        }
    except (ValueError, AttributeError) as error:
        raise DamagedCampaign(campaign.path, "a random table is unreadable") from error


def find(campaign: Campaign, key: str) -> RandomTable | None:
    return next(iter(_read(campaign, "WHERE key = ?", key)), None)


def read_all(campaign: Campaign) -> list[RandomTable]:
    return _read(campaign, "ORDER BY key")


def has_any(campaign: Campaign) -> bool:
    return bool(_select(campaign, "1", "LIMIT 1"))


def write(campaign: Campaign, changes: dict[str, RandomTable | None]) -> None:
    """Store tables by their keys. None deletes one. `library_edits.save` also keeps an undo."""
    run = campaign.database.run
    for key, table in changes.items():
        run(_CREATE)
        run("DELETE FROM random_tables WHERE key = ?", key)
        if table:
            name, dice, size, placeholders = table.outline()
            columns = (
                key,
                name,
                dice,
                size,
                dump(placeholders).decode(),
                dump(table.entries).decode(),
            )
            run("INSERT INTO random_tables VALUES (?, ?, ?, ?, ?, ?)", *columns)


def by_key(tables: list[RandomTable]) -> dict[str, RandomTable | None]:
    """Return the tables as the `changes` that `write` takes."""
    return {fold(table.name): table for table in tables}


def _read(campaign: Campaign, clause: str, *values: str) -> list[RandomTable]:
    rows = _select(campaign, "name, dice, entries", clause, *values)
    try:
        return [
            RandomTable.from_json(name.decode(), dice.decode(), json.loads(entries))
            for name, dice, entries in rows
        ]
    except (ValueError, TypeError, AttributeError) as error:
        raise DamagedCampaign(campaign.path, "a random table is unreadable") from error


def _select(campaign: Campaign, columns: str, clause: str, *values: str) -> list[Any]:
    database = campaign.database
    if not database.value("SELECT 1 FROM sqlite_master WHERE name = 'random_tables'"):
        return []
    return database.run(f"SELECT {columns} FROM random_tables {clause}", *values)
