"""Converts players and foes between a file's entries and the creatures on the table."""

from typing import Any

from hitdice.campaign.library import Library, name_of
from hitdice.core import parsing
from hitdice.core.draft import Draft
from hitdice.core.phrases import Phrases
from hitdice.files.entry import Entry, raise_faults
from hitdice.files.game_format import GameFormat
from hitdice.words import fold
from hitdice_rules.table import DEFECTED, PARTY, SHARES, SIDES, STATES, Creature, Table

_FLAG_VERBS = {"absent": "absent", "real_dice": "real"}  # a yes/no key -> the verb that sets it


class CreatureLoader:
    """Adds or updates one entry's creature, by taking actions in a draft.

    A creature is added with the game's ordinary action. Further actions then set whatever differs
    from a new creature.
    """

    def __init__(self, entry: Entry, draft: Draft, library: Library) -> None:
        self.entry = entry
        self.draft = draft
        self.library = library
        self.id = ""  # of the creature, once it is on the table

    @property
    def creature(self) -> Any:
        return self.draft.table.get(self.id)

    def add(self, side: int) -> Creature:
        """Add the entry's creature to a side, and return the creature."""
        with self.entry.reporting_refusals():
            GameFormat.of(self.draft.ledger.game).add_creature(self, self.entry, side)
            for key, verb in _FLAG_VERBS.items():
                if self.entry.flag(key):
                    self.act(verb, "yes")
            if side == PARTY and "player" in self.entry:
                self.act("player", self.entry.text("player"))
            raise_faults(self.entry)
        return self.draft.table.get(self.id)

    def create(self, verb: str, *args: Any) -> None:
        """Take the action that creates the creature, and keep the new id."""
        self.id = self.draft.do(verb, list(args)).added[0].id

    def act(self, verb: str, *args: Any) -> None:
        """Take an action whose first argument is the creature."""
        self.draft.do(verb, [self.id, *args])

    def set(self, field: str, current: object, value: object) -> None:
        """Set a field of the creature to `value`, unless that equals `current`."""
        if value != current:
            self.act("set", field, value)

    def share(self) -> str | None:
        """Return a follower's share of treasure, or None if the entry is not a follower.

        `follower = yes` means a follower with no share.
        """
        word = fold(str(self.entry.raw("follower", "no")))
        if word in parsing.NO:
            return None
        return SHARES[0] if word in parsing.YES else self.entry.choice("follower", SHARES)

    def set_conditions(self) -> None:
        with self.entry.ignoring_unreadable("conditions"):
            given = self.entry.as_list("conditions")
            for condition in [self.entry.clean_text("a condition", text) for text in given]:
                self.act("condition", condition)

    def update(self, player: Creature) -> None:
        """Change an existing player to match the values that the entry has filled in."""
        self.id = player.id
        entry = self.entry
        table = self.draft.table
        game_format = GameFormat.of(table.game)
        phrases = Phrases.of(table.game)
        # Add the entry to an empty trial table, to see what the player should become.
        trial = self.draft.fresh_draft()
        trial.table.creatures = []
        wanted: Any = CreatureLoader(entry, trial, self.library).add(PARTY)
        _, field_ask, value_ask, _ = table.game.action("set").asks

        def value(creature: Creature, field: str) -> Any:
            """Return the field's value in the form that the `set` action takes."""
            ask = value_ask.adapted(table, [creature, field])  # its default is the current value
            if field in creature.FRACTIONS:
                return getattr(creature, field)
            return ask.default if ask else None

        with entry.reporting_refusals():
            fields = field_ask.options(trial.table, [wanted])
            # A field that limits another, as the level limits Hit Dice, is set first.
            for field in sorted(fields, key=lambda name: name not in phrases.limiting_fields):
                if any(key in entry for key in (field, *game_format.implied_by.get(field, ()))):
                    self.set(field, value(self.creature, field), value(wanted, field))
            for key, verb in (phrases.dedicated_verbs | _FLAG_VERBS | {"player": "player"}).items():
                if key in entry and (new := getattr(wanted, key)) != getattr(self.creature, key):
                    if isinstance(new, str):
                        self.act(verb, new)
                    else:
                        self.act(verb, "yes" if new else "no")
            if wanted.follower and self.creature.follower != wanted.follower:
                self.act("share", SHARES[wanted.half_shares()])
            self._update_list(wanted, "items", "drop", "equip")
            self._update_list(wanted, "conditions", "clear", "condition")

    def _update_list(self, wanted: Creature, key: str, remove_verb: str, add_verb: str) -> None:
        """Make the creature's items or conditions match those of `wanted`.

        Nothing is removed unless the entry mentions `key`.
        """
        missing = list(getattr(wanted, key))
        if self.entry.mentions(key):
            for value in getattr(self.creature, key):
                if value in missing:
                    missing.remove(value)
                else:
                    self.act(remove_verb, name_of(value))
        for value in missing:
            self.act(add_verb, value)

    def set_state(self) -> None:
        current = STATES[self.creature.state]
        # Sheets often say "alive", which is not one of STATES, and leaves the state as it is.
        if str(self.entry.raw("state", "")).lower() != "alive":
            self.set("state", current, self.entry.choice("state", STATES, current))


def without_defection(table: Table, creature: Creature) -> Creature:
    """Return the creature, or a copy on the party's side if it is a player who has defected.

    If a defector were imported as a foe, they would be removed when the fight ends.
    """
    if creature.follower != DEFECTED:
        return creature
    player = table.creature_from_row(creature.row())
    player.side = PARTY
    player.follower = 0
    return player


def creature_values(table: Table, creature: Creature) -> dict[str, Any]:
    """Return the creature as file values, which `CreatureLoader` can read back."""
    values = {
        "name": creature.name,
        "side": SIDES[creature.side],
        "state": STATES[creature.state],
        "die": f"d{creature.die}",
        "real_dice": bool(creature.real_dice),
    }
    if creature.side == PARTY:
        values["absent"] = bool(creature.absent)
        if creature.player:
            values["player"] = creature.player
    else:
        values["kind"] = creature.kind
    if creature.side == PARTY and creature.follower:
        values["follower"] = SHARES[creature.half_shares()] if creature.half_shares() else "yes"
    return values | GameFormat.of(table.game).creature_values(table, creature)
