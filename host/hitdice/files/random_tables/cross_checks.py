"""Checks new random tables together with those that a campaign has, ready for saving."""

from typing import NamedTuple

from hitdice.campaign import random_tables
from hitdice.campaign.random_tables import PLACEHOLDER, RandomTable
from hitdice.core.random_tables.collection import (
    MAX_TABLES,
    TableCollection,
    bad_chains,
    chain_fault,
    is_built_in,
)
from hitdice.core.random_tables.rolling import dice_in
from hitdice.errors import Problem
from hitdice.files.entry import remark_sentences
from hitdice.files.random_tables.checking import check
from hitdice.files.random_tables.raw import RawTable
from hitdice.words import fold

_UNKNOWN = "These are neither dice nor tables, so they stay as written: {}."
_REPLACES_BUILT_IN = "Yours now take the place of the built-in {}."


class CheckedTables(NamedTuple):
    tables: list[RandomTable]  # those that have no faults
    notes: list[str]


def check_tables(raw_tables: list[RawTable], existing: TableCollection) -> CheckedTables:
    """Return the sound tables, and notes on them. Each faulty one has its faults added to it."""
    keys = existing.own.keys() | {fold(raw.name) for raw in raw_tables}
    if len(keys) > max(MAX_TABLES, len(existing.own)):
        raise Problem(f"The limit is {MAX_TABLES:,} random tables.", "Remove some first.")
    checked: dict[str, tuple[RawTable, RandomTable]] = {}
    for raw in raw_tables:
        table = check(raw)
        if table and fold(table.name) in checked:
            raw.add_fault(
                raw.where, "the file has it twice", "Delete one, or give them different names."
            )
        elif table:
            checked[fold(table.name)] = raw, table

    # Leaving out a table can uncover the one that it would have replaced, so check again.
    while True:
        tables = [table for _, table in checked.values()]
        outlines = existing.outlines(random_tables.by_key(tables))
        chains = [chain for chain in bad_chains(outlines) if checked.keys() & chain]
        if not chains:
            break
        reported: set[str] = set()
        for chain in chains:
            if reported.isdisjoint(chain):
                reported.update(chain)
                raw, _ = checked.pop(next(key for key in chain if key in checked))
                raw.add_fault(_place_of_call(raw, chain), *chain_fault(chain, outlines))

    remarks = [raw.notes for raw, _ in checked.values()]
    for key in checked:
        name, _, _, placeholders = outlines[key]
        unknown = [
            text for text in placeholders if fold(text) not in outlines and not dice_in(text)
        ]
        remarks += [{_UNKNOWN: f"{{{text}}} in {name}"} for text in unknown]
        if is_built_in(name) and key not in existing.own:
            remarks.append({_REPLACES_BUILT_IN: name})
    return CheckedTables(tables, remark_sentences(remarks))


def changed_tables(tables: list[RandomTable], existing: TableCollection) -> list[str]:
    """Return the names of the campaign's own tables that loading these would change."""
    return [
        table.name
        for table in tables
        if fold(table.name) in existing.own and existing.find(table.name) != table
    ]


def _place_of_call(raw: RawTable, chain: list[str]) -> str:
    """Return where the table first calls on another one in the chain."""
    for entry in raw.entries:
        if any(fold(text) in chain for text in PLACEHOLDER.findall(entry.text)):
            return entry.where
    return raw.where
