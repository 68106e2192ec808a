"""Runs one rule against the table, and notes all that it rolls and changes."""

from hitdice_rules import exact
from hitdice_rules.record import SUMMED, Record
from hitdice_rules.refusal import NeedFaces
from hitdice_rules.table import ROOMS, TABLE, WHOLE_ROW, Creature, value_after_share

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from hitdice_rules.action import Answers
    from hitdice_rules.dice import Dice
    from hitdice_rules.exact import Exact
    from hitdice_rules.record import Args, Changes, StoredRoll, Value
    from hitdice_rules.table import Row, Table

_HOLDINGS = ("gold", "items", "treasure", "floor", "haul", "pack")  # see holdings.py
# The parts of `Play.lost`: an amount of gold, the names of items, the names of foes that a room no
# longer remembers, and the numbers of rooms that keep less detail.
LOST_GOLD, LOST_ITEMS, LOST_FOES, LOST_DETAIL = 0, 1, 2, 3


class Play:
    """What a rule works through. Each game's `state.py` tells the type checker its own kind."""

    verb = ""
    lost: "Any" = 0  # what has left play without being named in the action's title

    def __init__(self, table: "Table", dice: "Dice", action_id: str) -> None:
        self.table = table
        self.rolls: list[StoredRoll] = []
        self.changes: Changes = []
        self.outcome: Any = 0  # what the words need that the changes do not show
        self.answers: Answers = []
        self._dice = dice
        self._id = action_id
        self.seats_before = table.creatures[:]
        self._made = 0

    def roll(
        self, count: int, sides: int, roller: "Creature | None" = None, why: str = ""
    ) -> list[int]:
        """`why` is for whoever must roll real dice, where the action does not make it plain."""
        faces, real = self._dice.roll(count, sides, roller, why)
        if (
            roller and roller not in self.seats_before
        ):  # they have changed sides since the action began
            roller = {one.name: one for one in self.seats_before}[roller.name]
        slot = self.seats_before.index(roller) if roller else TABLE
        if len(faces) < count:
            sides += count * SUMMED
        self.rolls.append([slot, -sides if real else sides] + faces)
        return faces

    def roll_total(self, count: int, sides: int, roller: "Creature | None" = None) -> int:
        """A roll of which only the sum matters, so that is all that a board asks of real dice."""
        try:
            return sum(self.roll(count, sides, roller))
        except NeedFaces as need:
            need.summed = count > 1
            raise

    def set(self, owner: "Row", field: str, value: "Value") -> None:
        if field in _HOLDINGS:
            raise TypeError("gold and items move by holdings.transfer")
        self.set_unchecked(owner, field, value)

    def set_unchecked(self, owner: "Row", field: str, value: "Value") -> None:
        """As `set`, for any field."""
        old = getattr(owner, field)
        if old != value:
            slot = self.table.creatures.index(owner) if isinstance(owner, Creature) else TABLE
            self.changes += [slot, owner.FIELDS.index(field), old, value]
            setattr(owner, field, value)

    def note_lost(self, part: int, more: "Any") -> None:
        lost = self.lost = self.lost or [0, [], [], []]
        lost[part] = exact.add(lost[part], more) if part == LOST_GOLD else lost[part] + more

    def add_to_each(self, creatures: "Sequence[Creature]", field: str, amount: "Exact") -> None:
        """Add the same exact amount to a field of each."""
        slots = [self.table.creatures.index(creature) for creature in creatures]
        self.changes += [slots, creatures[0].FIELDS.index(field), 0, amount]
        for creature in creatures:
            setattr(creature, field, value_after_share(getattr(creature, field), 0, amount))

    def add(self, **fields: "Value") -> "Creature":
        """Seat a new creature. Players sit before foes, so the order is also the turn order."""
        table = self.table
        creature = table.game.creature()
        creature.id = self._id + chr(ord("a") + self._made)
        self._made += 1
        for name, value in fields.items():
            setattr(creature, name, value)
        slot = len([other for other in table.creatures if other.side <= creature.side])
        self.changes += [slot, WHOLE_ROW, 0, creature.row()]
        table.creatures.insert(slot, creature)
        self.set(table, "peopled", 1)
        return creature

    def remove(self, creature: "Creature") -> None:
        """The caller must put what it carries somewhere, as `holdings.remove` does."""
        slot = self.table.creatures.index(creature)
        self.changes += [slot, WHOLE_ROW, creature.row(), 0]
        del self.table.creatures[slot]

    def change_room(self, at: int, old: "Value", new: "Value") -> None:
        """Put a room among those that are remembered, or take one out."""
        self.table.apply([ROOMS, at, old, new])
        self.changes += [ROOMS, at, old, new]

    def revert(self) -> None:
        self.table.revert(self.changes)
        if self.table.creatures == self.seats_before:
            return
        # Reverting seats copies of removed creatures, and callers may hold the originals.
        for slot, creature in enumerate(self.table.creatures):
            original = self.seats_before[slot]
            if creature is not original:
                for name in creature.FIELDS:
                    if getattr(original, name) != getattr(creature, name):
                        setattr(original, name, getattr(creature, name))
        self.table.creatures = self.seats_before


def run(table: "Table", verb: str, args: "Args", dice: "Dice", action_id: str) -> Play:
    """Take an action, and leave its changes made. A refusal leaves the table as it was."""
    game = table.game
    action = game.action(verb)
    game.guard_open_choice(table, verb)
    if action.check:
        action.check(table)
    play = Play(table, dice, action_id)
    play.verb = verb
    play.answers = action.answers(table, args)
    dice.begin()
    try:
        action.rule(play, *play.answers)
        game.after_action(play)
        dice.end()
    except BaseException:
        play.revert()
        raise
    return play


def perform(
    table: "Table", number: int, verb: str, args: "Args", dice: "Dice", laptop_id: str = ""
) -> Record:
    """The record of an action, with the table left as it was: results are saved, then applied."""
    play = run(table, verb, args, dice, laptop_id or str(number))
    if play.changes:
        play.revert()
    action = table.game.action(verb)
    args = action.stored_args(play.answers, None if laptop_id else table.creatures)
    if (
        action.omits_defaults
        and not laptop_id
        and action.answers(table, args[:1], False) == play.answers
    ):
        del args[1:]
    return Record(
        number, action.code, args, play.rolls, play.changes, play.outcome, laptop_id, play.lost
    )
