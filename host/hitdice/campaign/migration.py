"""Converts what releases 1.0 and 1.1 stored on the laptop to the current format.

Records and snapshots are never changed, since a board has the same bytes. A file is migrated only
before it is written, so a backup or a read-only file can be opened as it is.
"""

from typing import Any

from hitdice.campaign.context import Context
from hitdice.campaign.database import EDITS_TABLE, Database
from hitdice.campaign.merge_rules import MergeRules
from hitdice.campaign.paths import backup_path
from hitdice_rules.record import FORMAT, Record, each_change
from hitdice_rules.table import TABLE, Table

# The `event` key, by action code, of the only format 1 actions that a merge must not repeat.
_FORMAT_1_EVENTS = {43: ["leave"], 44: ["day"], 82: ["day"]}


def upgrade(database: Database) -> None:
    """Back up a file of an older format, and migrate it in one transaction."""
    if _format_of(database) == FORMAT:
        return
    with database.transaction():
        old_format = _format_of(database)
        if old_format == FORMAT:  # another process migrated the file before this one got the lock
            return
        database.copy_to(backup_path(f"{database.path.stem}-format-{old_format}"))
        database.run(EDITS_TABLE)
        # Release 1.0 sent a board the library exactly as it stored it.
        database.run(
            "INSERT OR IGNORE INTO facts SELECT 'shared', value FROM facts WHERE name = 'library'"
        )
        database.run(f"PRAGMA user_version = {FORMAT}")


def _format_of(database: Database) -> int:
    return int(database.value("PRAGMA user_version"))


def complete_context(record: Record, context: Context) -> Context:
    """Return a shelved action's context, with defaults for keys that an older release omitted."""
    event = _FORMAT_1_EVENTS.get(record.code, [])
    defaults = Context(event=event, treasure=[], choice=None, toggled=None, fight_lost=None)
    defaults["dismissed"] = context["removed"] or []
    return defaults | context


def fits_older_rules(verb: str, table: Table, stored: list[Any], current: list[Any]) -> bool:
    """Return whether corrections to the rules explain why two lists of changes differ.

    `stored` holds the changes in an action's record, and `current` holds the changes that the
    current rules make for that action. `table` is the table before the action.
    """
    order_fields = [table.FIELDS.index(name) for name in MergeRules.of(table.game).order_of_play]
    kept = [
        change
        for change in each_change(current)
        if not (change.slot == TABLE and change.field in order_fields)
    ]
    current = [part for change in kept for part in change]
    if stored == current:
        return True
    stored_result, current_result = table.copy(), table.copy()
    stored_result.apply(stored)
    current_result.apply(current)
    if verb == "retreat" and current_result.resolving:  # 1.0 did not wait for the declared attacks
        return not stored_result.in_fight()
    somebody_left = any(not stored_result.find(creature.id) for creature in table.creatures)
    # Clear the fields that are allowed to differ, and then compare the rest.
    for result in (stored_result, current_result):
        if somebody_left or verb in ("enter", "leave"):  # 1.1 lost some of what was left behind
            result.treasure = 0
            result.floor = []
            result.pack = []
            result.remembered = []
            result.visited = "0"
        if verb in ("loot", "replace"):  # older releases divided the gold differently
            for creature in result.creatures:
                creature.gold = 0
        if verb == "replace":
            vars(result).pop("haul", None)
    return _rows(stored_result) == _rows(current_result)


def _rows(table: Table) -> list[Any]:
    """Return the table's whole state as plain values, for comparison."""
    return [table.row(), *(creature.row() for creature in table.creatures), *table.remembered]


def is_older_amendment(amendment: Record) -> bool:
    """Return whether release 1.1 wrote this amendment, which then has no sixth argument.

    When amending, 1.1 ended a fight at the same point as before, whoever was still standing.
    """
    return len(amendment.args) < 6
