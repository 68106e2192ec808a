"""Players and foes: from a file's entries to the actions that seat them, and back."""

from typing import Any

from hitdice.campaign.library import Library, name_of
from hitdice.core import parsing
from hitdice.core.draft import Draft
from hitdice.core.phrases import Phrases
from hitdice.files.entry import Entry, check
from hitdice.files.game_format import GameFormat
from hitdice.words import fold
from hitdice_rules.action import YES_NO
from hitdice_rules.table import DEFECTED, PARTY, SHARES, SIDES, STATES, Creature, Table

_SWITCHES = {"absent": "absent", "real_dice": "real"}  # a key -> the verb that sets it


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
            GameFormat.of(self.draft.ledger.game).seat(self, self.entry, side)
            for key, verb in _SWITCHES.items():
                if self.entry.flag(key):
                    self.act(verb, "yes")
            check(self.entry)
        return self.draft.table.get(self.id)

    def arrive(self, verb: str, *args: Any) -> None:
        self.id = self.draft.do(verb, list(args)).added[0].id

    def act(self, verb: str, *args: Any) -> None:
        self.draft.do(verb, [self.id, *args])

    def set(self, field: str, now: object, value: object) -> None:
        if value != now:
            self.act("set", field, value)

    def share(self) -> str | None:
        """A follower's, if the entry is one's. `yes` is a follower with none."""
        word = fold(str(self.entry.raw("follower", "no")))
        if word in parsing.NO:
            return None
        return SHARES[0] if word in parsing.YES else self.entry.word("follower", SHARES)

    def set_conditions(self) -> None:
        with self.entry.if_readable("conditions"):
            given = self.entry.several("conditions")
            for one in [self.entry.tidy("a condition", text) for text in given]:
                self.act("condition", one)

    def update(self, player: Creature) -> None:
        """Bring a player in line with those of the entry's keys that are filled in."""
        entry, table, self.id = self.entry, self.draft.table, player.id
        files, phrases = GameFormat.of(table.game), Phrases.of(table.game)
        trial = self.draft.trial()
        trial.table.creatures = []
        wanted: Any = Seating(entry, trial, self.library).seat(PARTY)

        def value(creature: Creature, field: str) -> Any:
            ask = table.game.action("set").asks[2].adapted(table, [creature, field])
            return getattr(creature, field) if field in creature.FRACTIONS else ask and ask.default

        with entry.ruled():
            fields = table.game.action("set").asks[1].options(trial.table, [wanted])
            for field in sorted(fields, key=lambda one: one not in phrases.ceilings):
                if any(key in entry for key in (field, *files.implied.get(field, ()))):
                    self.set(field, value(self.creature, field), value(wanted, field))
            for key, verb in (phrases.own_actions | _SWITCHES).items():
                if key in entry and (new := getattr(wanted, key)) != getattr(self.creature, key):
                    self.act(verb, new if isinstance(new, str) else YES_NO[new])
            if wanted.follower and self.creature.follower != wanted.follower:
                self.act("share", SHARES[wanted.half_shares()])
            for key, off, on in (("items", "drop", "equip"), ("conditions", "clear", "condition")):
                missing = list(getattr(wanted, key))
                for one in getattr(self.creature, key) if entry.mentions(key) else ():
                    if one in missing:
                        missing.remove(one)
                    else:
                        self.act(off, name_of(one))
                for one in missing:
                    self.act(on, one)

    def set_state(self) -> None:
        now = STATES[self.creature.state]
        if str(self.entry.raw("state", "")).lower() != "alive":
            self.set("state", now, self.entry.word("state", STATES, now))


def unturned(table: Table, creature: Creature) -> Creature:
    """A turncoat as a player again: read back as a foe, they would leave with the fight."""
    if creature.follower != DEFECTED:
        return creature
    player = table.creature_from_row(creature.row())
    player.side, player.follower = PARTY, 0
    return player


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
    if creature.side == PARTY and creature.follower:
        values["follower"] = SHARES[creature.half_shares()] if creature.half_shares() else "yes"
    return values | GameFormat.of(table.game).creature_values(table, creature)
