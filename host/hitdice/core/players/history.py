"""The history as the players know it: as amended, and with each creature under its latest name."""

from collections.abc import Iterator

from hitdice.campaign import history
from hitdice.campaign.history import Entry, is_undo_or_redo, story_of
from hitdice.campaign.store import Campaign
from hitdice.core.rooms import current_contents
from hitdice.rerun.corrected_history import amended_history
from hitdice_rules.record import AMEND, Record
from hitdice_rules.rooms import read_entry
from hitdice_rules.story import Story
from hitdice_rules.table import Table

# The codes of two actions that every game has.
RENAME_CODE = 10
ENTER_CODE = 13


class KnownHistory:
    """Reads a campaign's actions. `table` is the campaign's table as it stands now."""

    def __init__(self, campaign: Campaign, table: Table) -> None:
        self._campaign = campaign
        self._dropped = history.dropped_ids(campaign)
        renames = history.in_force(campaign, RENAME_CODE)
        self._names = {record.args[0]: record.args[1] for record in renames}  # by creature id
        self._names |= {creature.id: creature.name for creature in table.creatures}

    def entries(self, after: int = 0) -> Iterator[tuple[Entry, Story | None]]:
        """Yield each entry after number `after`, with its story, or None if it does not count."""
        for entry in amended_history(self._campaign, after):
            record = entry.record
            # `amended_history` cannot mark a dropped action if a gap keeps it from rerunning.
            if record.id in self._dropped:
                entry = entry._replace(undone=True)
            counts = not (entry.undone or is_correction(record))
            yield entry, self.story(record, entry.table) if counts else None

    def story(self, record: Record, table: Table) -> Story:
        """Return the story of a record, in which each creature has its latest name."""
        story = story_of(record, self.with_latest_names(table))
        for creature in story.added:
            name = self._names.get(creature.id, creature.name)
            story.title = story.title.replace(creature.name, name, 1)
            creature.name = name
        return story

    def with_latest_names(self, table: Table) -> Table:
        """Return the table, or a renamed copy if any creature is given another name later."""
        names = [self._names.get(creature.id, creature.name) for creature in table.creatures]
        if names == [creature.name for creature in table.creatures]:
            return table
        renamed = table.copy()
        for creature, name in zip(renamed.creatures, names, strict=True):
            creature.name = name
        return renamed


def is_correction(record: Record) -> bool:
    """Return whether the record is an undo, a redo or an amendment."""
    return is_undo_or_redo(record) or record.code == AMEND


def room_names(campaign: Campaign, last: int) -> dict[int, str]:
    """Return the name that each room had when the party last entered it, up to action `last`.

    The library is not used, since the DM may have put another room under that number since.
    """
    entered = [record for record in history.in_force(campaign, ENTER_CODE) if record.number <= last]
    return {record.args[0]: record.args[1] if record.args[1:] else "" for record in entered}


def occupied_rooms(table: Table) -> list[int]:
    """Return the numbers of the rooms in which the party has left foes standing."""
    numbers = sorted(read_entry(line).number for line in table.remembered)
    return [
        number
        for number in numbers
        if (contents := current_contents(table, number)) and contents.foes
    ]
