"""Running one action's rule against the table, and recording all that it rolls and changes."""

from hitdice_rules import const, exact
from hitdice_rules.record import SUMMED, Record
from hitdice_rules.refusal import NeedFaces
from hitdice_rules.table import TABLE, WHOLE_ROW, Creature, value_after_share

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from hitdice_rules.action import Answers
    from hitdice_rules.dice import Dice
    from hitdice_rules.exact import Exact
    from hitdice_rules.record import Args, Changes, StoredRoll, Value
    from hitdice_rules.table import Row, Table

# The fields that only `holdings.transfer` may change.
_HOLDINGS = const(("gold", "items", "treasure", "floor", "haul", "pack"))
# The parts of `Play.lost`: an amount of gold, the names of items, the names of foes that a room no
# longer remembers, and the numbers of rooms that keep less detail.
LOST_GOLD, LOST_ITEMS, LOST_FOES, LOST_DETAIL = 0, 1, 2, 3


class Play:
    """One action in progress. A rule receives it as its first argument.

    The rule reads `table` directly, but rolls with `roll` and makes every change with methods such
    as `set`, `add` and `remove`. Each change takes effect at once, and is listed with its old value
    so that it can be stored and reverted. Gold and items move by `holdings.transfer`.

    Each game's `state.py` declares a variant for the type checker, with the game's own types.
    """

    verb = ""  # of the action being run
    # What has left play without being named in the action's title: 0 for nothing, or a list with
    # the parts LOST_GOLD to LOST_DETAIL.
    lost: "Any" = 0

    def __init__(self, table: "Table", dice: "Dice", action_id: str) -> None:
        self.table = table
        self.rolls: list[StoredRoll] = []
        self.changes: Changes = []
        self.outcome: Any = 0  # set by a rule, for whatever `narrate` needs beyond the changes
        self.answers: Answers = []
        self._dice = dice
        self._id = action_id  # a new creature's id is this and a letter
        self.seats_before = table.creatures[:]  # the creatures, by slot, when the action began
        self._made = 0  # how many creatures the action has added

    def roll(
        self, count: int, sides: int, roller: "Creature | None" = None, why: str = ""
    ) -> list[int]:
        """Roll dice for `roller`, record the roll, and return the faces.

        This raises NeedFaces if real dice must be rolled first. `why` tells the person who rolls
        them what they are for, where the action does not make that clear.
        """
        faces, real = self._dice.roll(count, sides, roller, why)
        if roller and roller not in self.seats_before:
            # The roller changed sides during this action, which replaced it with a copy.
            roller = {creature.name: creature for creature in self.seats_before}[roller.name]
        slot = self.seats_before.index(roller) if roller else TABLE
        if len(faces) < count:  # only the total of real dice is known
            sides += count * SUMMED
        self.rolls.append([slot, -sides if real else sides] + faces)
        return faces

    def roll_total(self, count: int, sides: int, roller: "Creature | None" = None) -> int:
        """Roll dice and return their sum. For real dice, a board then asks only for the total."""
        try:
            return sum(self.roll(count, sides, roller))
        except NeedFaces as need:
            need.summed = count > 1
            raise

    def set(self, owner: "Row", field: str, value: "Value") -> None:
        """Set a field of a creature or of the table, and record the change if the value differs."""
        if field in _HOLDINGS:
            raise TypeError("gold and items move by holdings.transfer")
        self.set_unchecked(owner, field, value)

    def set_unchecked(self, owner: "Row", field: str, value: "Value") -> None:
        """Set a field as `set` does, even one that holds gold or items."""
        old = getattr(owner, field)
        if old != value:
            slot = self.table.creatures.index(owner) if isinstance(owner, Creature) else TABLE
            self.changes += [slot, owner.FIELDS.index(field), old, value]
            setattr(owner, field, value)

    def note_lost(self, part: int, more: "Any") -> None:
        """Add to one part of `lost`: an amount for LOST_GOLD, and a list for any other part."""
        lost = self.lost = self.lost or [0, [], [], []]
        lost[part] = exact.add(lost[part], more) if part == LOST_GOLD else lost[part] + more

    def add_to_each(self, creatures: "Sequence[Creature]", field: str, amount: "Exact") -> None:
        """Add the same exact amount to a field of each creature, recorded as a single change."""
        slots = [self.table.creatures.index(creature) for creature in creatures]
        self.changes += [slots, creatures[0].FIELDS.index(field), 0, amount]
        for creature in creatures:
            setattr(creature, field, value_after_share(getattr(creature, field), 0, amount))

    def add(self, **fields: "Value") -> "Creature":
        """Add a creature with these fields at the end of its side, and return it.

        The party comes before the foes, so the order of the creatures is also the turn order.
        """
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
        """Take a creature off the table.

        The caller must transfer the creature's gold and items, as `holdings.remove` does.
        """
        slot = self.table.creatures.index(creature)
        self.changes += [slot, WHOLE_ROW, creature.row(), 0]
        del self.table.creatures[slot]

    def apply(self, changes: "Changes") -> None:
        """Make and record changes that no other method here makes, such as to a remembered room."""
        self.table.apply(changes)
        self.changes += changes

    def end_conditions(self, every: bool) -> None:
        """End each timed condition whose last round is over, or with `every`, all of them (C9).

        This also removes the timer of any condition that has gone in another way.
        """
        for creature in self.table.creatures:
            for timer in creature.timers:
                name, last_round = timer
                if every or last_round < self.table.round or name not in creature.conditions:
                    self.set(creature, "timers", [one for one in creature.timers if one != timer])
                    remaining = [other for other in creature.conditions if other != name]
                    self.set(creature, "conditions", remaining)

    def revert(self) -> None:
        """Undo all of this action's changes to the table."""
        self.table.revert(self.changes)
        if self.table.creatures == self.seats_before:
            return
        # `Table.revert` puts back copies of removed creatures, but callers may still refer to the
        # originals. So copy the reverted fields to the originals, and put those back instead.
        for slot, creature in enumerate(self.table.creatures):
            original = self.seats_before[slot]
            if creature is not original:
                for name in creature.FIELDS:
                    if getattr(original, name) != getattr(creature, name):
                        setattr(original, name, getattr(creature, name))
        self.table.creatures = self.seats_before


def run(table: "Table", verb: str, args: "Args", dice: "Dice", action_id: str) -> Play:
    """Run an action, leave its changes on the table, and return its Play.

    If the action raises anything, such as Refused, the table is left as it was.
    """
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
        play.end_conditions(verb == "day")
        dice.end()
    except BaseException:
        play.revert()
        raise
    return play


def perform(
    table: "Table", number: int, verb: str, args: "Args", dice: "Dice", laptop_id: str = ""
) -> Record:
    """Run an action and return its unsealed record, with the table left as it was.

    The caller saves the record first, and only then applies it.
    """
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
