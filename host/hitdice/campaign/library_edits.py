"""Stores the DM's changes to the library, random tables and maps, so that they can be undone.

Each row of the SQL table `edits` holds both versions of the entries that one command changed.
Undoing or redoing the edit puts the other version in the library, and swaps the two in the row.
"""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from hitdice.campaign import maps, random_tables
from hitdice.campaign.library import Entries, Key, Library, label
from hitdice.campaign.maps import Drawing
from hitdice.campaign.random_tables import RandomTable
from hitdice.campaign.store import Campaign
from hitdice.words import list_text
from hitdice_rules.record import dump
from hitdice_rules.refusal import Refused

MAX_EDITS = 100
_RANDOM = "random"  # the kind in the key of a random table, which is not part of the library
_MAPS: Key = ("maps", "")  # the key of all the maps together, which are not part of it either


class Edit(NamedTuple):
    """One row of `edits`."""

    position: int
    after: str  # the id of the newest action in effect when the row was written, or ""
    title: str
    entries: Entries  # the version to restore; None for an entry that this version lacks
    expected: Entries  # the same entries as the library had them when the row was written


def save(
    campaign: Campaign,
    library: Library,
    tables: dict[str, RandomTable | None] | None = None,
    drawings: list[Drawing] | None = None,
) -> None:
    """Store an edited library and a row for undoing the edit. Raise a Problem past a limit.

    `tables` are changes to the random tables, as `random_tables.write` takes them. `drawings` are
    those of a file that is being loaded, and None for any other edit.
    """
    with campaign.transaction():
        table_entries: Entries = {
            (_RANDOM, key): json.loads(dump(table)) for key, table in (tables or {}).items()
        }
        before, edited = _current(campaign, table_entries), library.entries() | table_entries
        old_rooms, table = Library(campaign.library()).rooms, campaign.ledger().table
        entered = [number for number in library.rooms if table.has_visited(number)]
        edited[_MAPS] = (
            maps.read(campaign)
            .after_edit(old_rooms, library.rooms, drawings, entered, campaign.head)
            .as_json()
        )
        library.check_limits(before)
        changed = [key for key in before | edited if before.get(key) != edited.get(key)]
        if not changed:
            return
        _write(campaign, library, {key: edited.get(key) for key in changed})
        # The maps follow the rooms, so they are named only if nothing else has changed.
        named = [key for key in changed if key != _MAPS] or changed
        names = list_text([label(key, edited.get(key) or before[key]) for key in named], "and")
        run = campaign.database.run
        run("DELETE FROM edits WHERE undone")
        run(
            "INSERT INTO edits VALUES (NULL, ?, ?, ?, 0)",
            _newest_action_id(campaign),
            f"the change to {names}",
            _entries_json(changed, before, edited),
        )
        run("DELETE FROM edits WHERE position <= (SELECT max(position) FROM edits) - ?", MAX_EDITS)


def _current(campaign: Campaign, keys: Iterable[Key]) -> Entries:
    """Return every entry of the library, the maps, and the random tables that are in `keys`."""
    entries = Library(campaign.library()).entries()
    entries[_MAPS] = maps.read(campaign).as_json()
    for kind, identifier in keys:
        if kind == _RANDOM and (table := random_tables.find(campaign, str(identifier))):
            entries[kind, identifier] = json.loads(dump(table))
    return entries


def _write(campaign: Campaign, library: Library, changed: Entries) -> None:
    """Store the `changed` random tables and maps, and the library if any of it is changed."""
    tables = {
        str(identifier): RandomTable.from_json(*parts) if parts else None
        for (kind, identifier), parts in changed.items()
        if kind == _RANDOM
    }
    random_tables.write(campaign, tables)
    if _MAPS in changed:
        maps.write(campaign, changed[_MAPS] or [])
    if any(map(_is_of_library, changed)):
        campaign.set_library(library.lines())


def _is_of_library(key: Key) -> bool:
    return key[0] != _RANDOM and key != _MAPS


def actions_before_edit(campaign: Campaign, verb: str, limit: int) -> int:
    """Return how many actions `verb` must undo or redo before it reaches an edit, up to `limit`."""
    with campaign.transaction():
        edit = _next_edit(campaign, verb)
        ledger = campaign.ledger()
        if not edit:
            return limit
        done = _action_ids(campaign, ledger.done[-limit:])
        undone = _action_ids(campaign, ledger.undone[-limit:])
        if verb == "undo" and edit.after in undone:  # a board has undone the action before the edit
            return 0
        # The id of the newest action in effect after 0, 1, 2… steps. "" means that there is none.
        newest_now = done[0] if done else ""
        newest_ids = [*done, ""] if verb == "undo" else [newest_now, *undone]
        return newest_ids.index(edit.after) if edit.after in newest_ids else limit


def _action_ids(campaign: Campaign, moves: list[Any]) -> list[str]:
    """Return the record ids of part of a ledger's undo or redo stack, top of the stack first."""
    return [record.id for move in reversed(moves) if (record := campaign.fetch(move.number))]


def undo_or_redo(campaign: Campaign, verb: str) -> str:
    """Undo or redo one edit, as `verb` is "undo" or "redo", and return the edit's title."""
    with campaign.transaction():
        edit = _next_edit(campaign, verb)
        if not edit:
            raise Refused(
                f"There is no change to rooms, homebrew, saved rolls or random tables to {verb}"
            )
        current = _current(campaign, edit.entries)
        for key, parts in edit.expected.items():
            if (current.get(key) or None) != (parts or None):
                name = label(key, current.get(key) or parts)
                raise Refused(
                    f"To {verb} {edit.title} would lose a later change to {name} from the board",
                    f"Edit it by hand, or run `hitdice {verb} --actions` to pass over it.",
                )
        restored = {key: parts for key, parts in (current | edit.entries).items() if parts}
        library = Library.of({key: parts for key, parts in restored.items() if _is_of_library(key)})
        _write(campaign, library, edit.entries)
        campaign.database.run(
            "UPDATE edits SET after = ?, entries = ?, undone = ? WHERE position = ?",
            _newest_action_id(campaign),
            _entries_json(list(edit.entries), current, restored),
            verb == "undo",
            edit.position,
        )
        return edit.title


def _next_edit(campaign: Campaign, verb: str) -> Edit | None:
    """Return the edit that `verb` would undo or redo next, if there is one."""
    clause = "NOT undone ORDER BY position DESC" if verb == "undo" else "undone ORDER BY position"
    sql = f"SELECT position, after, title, entries FROM edits WHERE {clause} LIMIT 1"
    rows = campaign.database.run(sql)
    if not rows:
        return None
    position, after, title, packed = rows[0]
    changes = json.loads(packed)  # see `_entries_json`
    entries = {(change[0], change[1]): change[2] for change in changes}
    expected = {(change[0], change[1]): change[3] for change in changes}
    return Edit(position, after.decode(), title.decode(), entries, expected)


def _entries_json(keys: list[Key], entries: Entries, expected: Entries) -> str:
    """Return the `entries` column: [kind, identifier, entry to restore, expected] for each key."""
    return dump([[*key, entries.get(key), expected.get(key)] for key in keys]).decode()


def _newest_action_id(campaign: Campaign) -> str:
    """Return the id of the action that an undo would take back next, or "" if there is none."""
    ids = _action_ids(campaign, campaign.ledger().done[-1:])
    return ids[0] if ids else ""
