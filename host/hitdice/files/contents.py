"""The entries of an imported file, grouped by what they describe."""

from dataclasses import dataclass, field
from itertools import chain

from hitdice.files.entry import Entry


@dataclass
class Contents:
    """A list of entries for each kind of thing, and what the reader has to say of the file."""

    party: list[Entry] = field(default_factory=list)
    foes: list[Entry] = field(default_factory=list)
    monsters: list[Entry] = field(default_factory=list)
    items: list[Entry] = field(default_factory=list)
    rooms: list[Entry] = field(default_factory=list)
    rolls: list[Entry] = field(default_factory=list)
    wandering: list[Entry] = field(default_factory=list)
    random_tables: list[Entry] = field(default_factory=list)
    maps: list[Entry] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)  # unknown columns or top-level keys
    notes: list[str] = field(default_factory=list)  # for the user, on how the file was read

    def _lists(self) -> list[list[Entry]]:
        return [
            self.items, self.monsters, self.rooms, self.rolls, self.party, self.foes,
            self.wandering, self.random_tables, self.maps,
        ]  # fmt: skip

    def entries(self) -> list[Entry]:
        return list(chain(*self._lists()))

    def drop_faulty(self) -> None:
        for entries in self._lists():
            entries[:] = [entry for entry in entries if not entry.faults]
