"""Brings what releases 1.0 and 1.1 stored on the laptop into today's format.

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

# In format 1, these actions are the only ones that a merge must not repeat. By their codes.
_FORMAT_1_EVENTS = {43: ["leave"], 44: ["day"], 82: ["day"]}


def upgrade(database: Database) -> None:
    """Back up a file of an older format, and migrate it in one transaction."""
    if _format_of(database) == FORMAT:
        return
    with database.transaction():
        old = _format_of(database)
        if old == FORMAT:  # another process has migrated it meanwhile
            return
        database.copy_to(backup_path(f"{database.path.stem}-format-{old}"))
        database.run(EDITS_TABLE)
        # Release 1.0 sent a board the library exactly as it stored it.
        database.run(
            "INSERT OR IGNORE INTO facts SELECT 'shared', value FROM facts WHERE name = 'library'"
        )
        database.run(f"PRAGMA user_version = {FORMAT}")


def _format_of(database: Database) -> int:
    return int(database.value("PRAGMA user_version"))


def complete_context(record: Record, context: Context) -> Context:
    """The context of an action on the shelf, with the keys that an older release left out."""
    event = _FORMAT_1_EVENTS.get(record.code, [])
    missing = Context(event=event, treasure=[], choice=None, toggled=None, fight_lost=None)
    missing["dismissed"] = context["removed"] or []
    return missing | context


def fits_older_rules(verb: str, table: Table, stored: list[Any], today: list[Any]) -> bool:
    """Whether an action's stored changes differ from today's only where a rule was corrected."""
    order = [table.FIELDS.index(name) for name in MergeRules.of(table.game).order_of_play]
    kept = [one for one in each_change(today) if not (one.slot == TABLE and one.field in order)]
    today = [part for change in kept for part in change]
    if stored == today:
        return True
    then, now = table.copy(), table.copy()
    then.apply(stored)
    now.apply(today)
    if verb == "retreat" and now.resolving:  # 1.0 did not wait for the declared attacks
        return not then.in_fight()
    somebody_left = any(not then.find(one.id) for one in table.creatures)
    for result in (then, now):
        if somebody_left or verb in ("enter", "leave"):  # 1.1 lost some of what was left behind
            result.treasure, result.floor, result.pack = 0, [], []
            result.remembered, result.visited = [], "0"
        for creature in result.creatures if verb in ("loot", "replace") else ():
            creature.gold = 0  # it is now divided differently
        if verb == "replace":
            vars(result).pop("haul", None)
    return _rows(then) == _rows(now)


def _rows(table: Table) -> list[Any]:
    return [table.row(), *(one.row() for one in table.creatures), *table.remembered]


def is_older_amendment(amendment: Record) -> bool:
    """Release 1.1 ended a fight wherever it had ended before, whoever was then standing."""
    return len(amendment.args) < 6
