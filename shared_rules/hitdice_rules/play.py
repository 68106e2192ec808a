"""Runs one rule against the table, and notes all that it rolls and changes."""

from hitdice_rules import exact
from hitdice_rules.record import SUMMED, Record
from hitdice_rules.refusal import NeedFaces
from hitdice_rules.table import HIDDEN, TABLE, WHOLE, Creature, gained

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.dice import Dice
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
        self.rolls: list[list[int]] = []
        self.changes: list[Any] = []
        self.outcome: Any = 0  # what the words need that the changes do not show
        self.answers: list[Any] = []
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

    def total(self, count: int, sides: int, roller: "Creature | None" = None) -> int:
        """A roll of which only the sum matters, so that is all that a board asks of real dice."""
        try:
            return sum(self.roll(count, sides, roller))
        except NeedFaces as need:
            need.summed = count > 1
            raise

    def set(self, owner: "Row", field: str, value: "Any") -> None:
        if field in _HOLDINGS:
            raise TypeError("gold and items move by holdings.transfer")
        self.store(owner, field, value)

    def store(self, owner: "Row", field: str, value: "Any") -> None:
        """As `set`, for any field."""
        old = getattr(owner, field)
        if old != value:
            slot = self.table.creatures.index(owner) if isinstance(owner, Creature) else TABLE
            self.changes += [slot, owner.FIELDS.index(field), old, value]
            setattr(owner, field, value)

    def lose(self, part: int, more: "Any") -> None:
        lost = self.lost = self.lost or [0, [], [], []]
        lost[part] = exact.add(lost[part], more) if part == LOST_GOLD else lost[part] + more

    def give(self, creatures: "list[Any]", field: str, amount: "Any") -> None:
        """Add the same exact amount to a field of each."""
        slots = [self.table.creatures.index(creature) for creature in creatures]
        self.changes += [slots, creatures[0].FIELDS.index(field), 0, amount]
        for creature in creatures:
            setattr(creature, field, gained(getattr(creature, field), 0, amount))

    def add(self, **fields: "Any") -> "Creature":
        """Seat a new creature. Players sit before foes, so the order is also the turn order."""
        table = self.table
        creature = table.game.creature()
        creature.id = self._id + chr(ord("a") + self._made)
        self._made += 1
        for name, value in fields.items():
            setattr(creature, name, value)
        slot = len([other for other in table.creatures if other.side <= creature.side])
        self.changes += [slot, WHOLE, 0, creature.row()]
        table.creatures.insert(slot, creature)
        self.set(table, "peopled", 1)
        return creature

    def remove(self, creature: "Creature") -> None:
        """The caller must put what it carries somewhere, as `holdings.remove` does."""
        slot = self.table.creatures.index(creature)
        self.changes += [slot, WHOLE, creature.row(), 0]
        del self.table.creatures[slot]

    def change(self, at: int, old: "Any", new: "Any") -> None:
        """Put a room among those that are remembered, or take one out."""
        self.table.apply([HIDDEN, at, old, new])
        self.changes += [HIDDEN, at, old, new]

    def take_back(self) -> None:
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


def run(table: "Table", verb: str, args: "list[Any]", dice: "Dice", action_id: str) -> Play:
    """Take an action, and leave its changes made. A refusal leaves the table as it was."""
    game = table.game
    action = game.action(verb)
    game.guard(table, verb)
    if action.check:
        action.check(table)
    play = Play(table, dice, action_id)
    play.verb = verb
    play.answers = action.answers(table, args)
    dice.begin()
    try:
        action.rule(play, *play.answers)
        game.settle(play)
        dice.end()
    except BaseException:
        play.take_back()
        raise
    return play


def perform(
    table: "Table", number: int, verb: str, args: "list[Any]", dice: "Dice", laptop_id: str = ""
) -> Record:
    """The record of an action, with the table left as it was: results are saved, then applied."""
    play = run(table, verb, args, dice, laptop_id or str(number))
    if play.changes:
        play.take_back()
    action = table.game.action(verb)
    args = action.stored(play.answers, None if laptop_id else table.creatures)
    if action.brief and not laptop_id and action.answers(table, args[:1], False) == play.answers:
        del args[1:]
    return Record(
        number, action.code, args, play.rolls, play.changes, play.outcome, laptop_id, play.lost
    )
