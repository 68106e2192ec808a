"""The history as the players know it: as amended, and with each creature under its latest name."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from hitdice.campaign import history
from hitdice.campaign.history import Entry, is_correction, story_of
from hitdice.campaign.store import Campaign
from hitdice.rerun.corrected_history import amended_history
from hitdice_rules.record import Record, each_change
from hitdice_rules.rooms import read_entry
from hitdice_rules.story import Story
from hitdice_rules.table import FOE, Creature, Table

# The codes of two actions that every game has.
RENAME_CODE = 10
ENTER_CODE = 13


class _Recall(NamedTuple):
    """A foe that a room remembered, and that was renamed after the party came back to it.

    Such a foe has a new id on each visit, so on earlier visits it is found by its name.
    """

    action: int  # the number of the action by which the party came back
    room: int
    old_name: str
    id: str


class KnownHistory:
    """Reads a campaign's actions after number `after`. `table` is the table as it stands now."""

    def __init__(self, campaign: Campaign, table: Table, after: int = 0) -> None:
        self._campaign = campaign
        self._after = after
        renames = [
            (_renamed_id(campaign, record), record)
            for record in history.in_force(campaign, RENAME_CODE)
            if record.number > after
        ]
        self._names = {creature_id: record.args[1] for creature_id, record in renames}
        self._names |= {creature.id: creature.name for creature in table.creatures}
        self._recalls = _recalls(self._room_entries, renames) if renames else []

    def entries(self) -> Iterator[tuple[Entry, Story | None]]:
        """Yield each entry with its story, or with None if it does not count."""
        for entry in amended_history(self._campaign, self._after):
            record = entry.record
            counts = not (entry.undone or is_correction(record))
            yield entry, self.story(record, entry.table) if counts else None

    def story(self, record: Record, table: Table) -> Story:
        """Return the story of a record, in which each creature has its latest name."""
        story = story_of(record, self.with_latest_names(table, record.number))
        room = story.answer("room") if story.verb == "enter" else table.room
        for creature in story.added:
            name = self._latest_name(creature, room, record.number + 1)
            story.title = story.title.replace(creature.name, name, 1)
            creature.name = name
        return story

    def with_latest_names(self, table: Table, number: int) -> Table:
        """Return the table before action `number`, or a copy if any creature is renamed later."""
        names = [self._latest_name(creature, table.room, number) for creature in table.creatures]
        if names == [creature.name for creature in table.creatures]:
            return table
        renamed = table.copy()
        for creature, name in zip(renamed.creatures, names, strict=True):
            creature.name = name
        return renamed

    def room_names(self, last: int) -> dict[int, str]:
        """Return the name that each room had when the party last entered it, up to action `last`.

        The library is not used, since the DM may have put another room under that number since.
        """
        entered = [record for record in self._room_entries if record.number <= last]
        return {record.args[0]: record.args[1] if record.args[1:] else "" for record in entered}

    @cached_property
    def _room_entries(self) -> list[Record]:
        return history.in_force(self._campaign, ENTER_CODE)

    def _latest_name(self, creature: Creature, room: int, number: int) -> str:
        """Return the latest name of a creature that is in this room before action `number`."""
        name: str = self._names.get(creature.id, creature.name)
        for recall in self._recalls if creature.side == FOE else ():
            if number <= recall.action and (room, name) == (recall.room, recall.old_name):
                name = self._names[recall.id]
        return name


def _renamed_id(campaign: Campaign, rename: Record) -> str:
    """Return the id of the creature in a `rename` record. A board gives its slot instead."""
    creature: str | int = rename.args[0]
    if isinstance(creature, str):
        return creature
    return campaign.ledger(rename.number - 1).table.creatures[creature].id


def _recalls(room_entries: list[Record], renames: list[tuple[str, Record]]) -> list[_Recall]:
    """Return the renamed foes that came to the table as the party entered a room, oldest first."""
    entries = {record.id: record for record in room_entries}
    by_id: dict[str, _Recall] = {}
    for creature_id, rename in renames:
        # A creature's id is that of the action that added it, followed by a letter.
        entry = entries.get(creature_id[:-1])
        change = next(each_change(rename.changes), None)  # None if the name stayed the same
        if entry and change and creature_id not in by_id:
            by_id[creature_id] = _Recall(entry.number, entry.args[0], change.old, creature_id)
    return sorted(by_id.values())


def occupied_rooms(table: Table) -> list[int]:
    """Return the numbers of the rooms in which the party has left foes standing."""
    entries = map(read_entry, table.remembered) if table.rooms == "remember" else ()
    return sorted(entry.number for entry in entries if entry.groups)
