"""Players and foes: from a file's entries to the actions that seat them, and back."""

from typing import Any

from hitdice.campaign.library import Library
from hitdice.core.draft import Draft
from hitdice.files.entry import Entry
from hitdice.files.games import Files
from hitdice_rules.table import PARTY, SIDES, STATES, Creature, Table


class Seating:
    """Seats one entry's creature, then sets by hand whatever differs from a new one."""

    def __init__(self, entry: Entry, draft: Draft, library: Library) -> None:
        self.entry, self.draft, self.library = entry, draft, library
        self.id = ""

    @property
    def creature(self) -> Any:
        return self.draft.table.get(self.id)

    def seat(self, side: int) -> Creature:
        with self.entry.ruled():
            Files.of(self.draft.ledger.game).seat(self, self.entry, side)
            for key, verb in (("absent", "absent"), ("real_dice", "real")):
                if self.entry.flag(key):
                    self.act(verb, "yes")
        return self.draft.table.get(self.id)

    def arrive(self, verb: str, *args: Any) -> None:
        self.id = self.draft.do(verb, list(args)).came[0].id

    def act(self, verb: str, *args: Any) -> None:
        self.draft.do(verb, [self.id, *args])

    def set(self, field: str, now: object, value: object) -> None:
        if value != now:
            self.act("set", field, value)

    def set_state(self) -> None:
        now = STATES[self.creature.state]
        if str(self.entry.raw("state", "")).lower() != "alive":
            self.set("state", now, self.entry.word("state", STATES, now))


def creature_values(table: Table, creature: Creature) -> dict[str, Any]:
    """What `Seating` reads back as this creature."""
    values = {
        "name": creature.name,
        "side": SIDES[creature.side],
        "state": STATES[creature.state],
        "die": f"d{creature.die}",
        "real_dice": bool(creature.real_dice),
    }
    values |= (
        {"absent": bool(creature.absent)} if creature.side == PARTY else {"kind": creature.kind}
    )
    return values | Files.of(table.game).creature_values(table, creature)
