"""The state of play: a table, the creatures at it, and reversible changes to both.

Every field is an int, a str or a list of those, and a list is replaced, never altered. The
position of a name in FIELDS is part of the stored format: add at the end only. A creature's slot is
its index in `table.creatures`. C1, C3 and C4 are numbered rules in docs/rules.md.

A record describes its effect as a list of changes, each with a slot, a field, an old value and a
new value. There are six kinds:

    slot          field       meaning
    TABLE         an index    a field of the table goes from old to new
    a creature's  an index    a field of that creature goes from old to new
    a creature's  WHOLE_ROW   the creature whose row is new is added, or whose row is old is removed
    a list        an index    each of those creatures gains new, or loses old, such as a share of XP
    ROOMS         a position  the remembered room new is inserted there, or old is taken out
    DOORS         a position  the text new is inserted there in `opened`, or old is taken out
"""

from hitdice_rules import exact
from hitdice_rules.record import dump
from hitdice_rules.refusal import Damaged, Refused

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, Protocol, Self, TypeVar

    from hitdice_rules.exact import Exact
    from hitdice_rules.game import Game
    from hitdice_rules.record import Changes

    # A monster or an item, as a list that starts with its name. Each game decides the other parts.
    Definition = Sequence[Any]
    Monster = str | Definition  # a name in the bestiary, or a homebrew definition
    StoredItem = str | Definition  # an item's name, or a homebrew definition
    # Foes of one kind: [monster, count], then perhaps the gold of each, and then perhaps a name.
    Group = list[Any]
    StoredRow = list[Any]  # a value for each of a Row's FIELDS, less any defaults at the end
    FieldValues = dict[str, Any]  # by the name of the field

    OwnCreature = TypeVar("OwnCreature", bound="Creature")

    class HasCreatures(Protocol[OwnCreature]):
        """A type for `self` that lets a Table's method return the game's own kind of creature."""

        creatures: list[OwnCreature]


PARTY, FOE = 0, 1  # `Creature.side`, so `if creature.side` tests for a foe
SIDES = ("party", "foe")
UP, DOWN, DEAD, FLED, SURRENDERED = 0, 1, 2, 3, 4  # `Creature.state`
STATES = ("up", "down", "dead", "fled", "surrendered")

TABLE = -1  # as a change's slot: the table itself. As a roller: nobody.
ROOMS = -2  # as a change's slot: the list of remembered rooms
DOORS = -3  # as a change's slot: the open doors, which are too many to store with each change
SECRET = -2  # as a roller: a roll for treasure, which only the DM may see
WHOLE_ROW = -1  # as a change's field: a creature is added or removed

SHARES = ("none", "half", "full")  # a follower's possible shares
DEFECTED = -1  # as `follower`: a player who has gone over to the foes

MAX_PLAYERS = 12  # including followers
MAX_FOES = 24
MAX_CONDITIONS = 6  # for one creature
MAX_ITEMS = 8  # for one creature
_NUMBERS = tuple("123456789")  # the name suffixes that `Creature.row` stores as an int


class Row:
    """An object whose fields are stored as a row: a list of their values, in the order of FIELDS.

    Each field's default is a class attribute, so a field at its default takes no RAM, and at the
    end of a row takes no flash.
    """

    FIELDS: tuple[str, ...] = ()
    FRACTIONS: tuple[str, ...] = ()  # the fields that hold an exact fraction

    def row(self) -> "StoredRow":
        """Return the fields' values, leaving off those at the end that equal their defaults."""
        names = self.FIELDS
        defaults = type(self)
        values = [getattr(self, name) for name in names]
        while values and values[-1] == getattr(defaults, names[len(values) - 1]):
            values.pop()
        return values

    def load_row(self, row: "StoredRow", like: "Row | None" = None) -> None:
        """Set the fields from a stored row, or raise Damaged.

        Where a value equals the same field of `like`, the two objects share it, to save a board's
        RAM.
        """
        if not isinstance(row, list) or len(row) > len(self.FIELDS):
            raise Damaged("a row has unknown fields")
        for name, value in zip(self.FIELDS, row):
            if value != getattr(self, name):
                shared = getattr(like, name, None)
                self.set_checked(name, shared if value == shared else value)

    def set_checked(self, name: str, value: object) -> None:
        """Set a field to a stored value, or raise Damaged if the value has the wrong type."""
        # Only an exact fraction may change type, between int and list.
        if type(value) is not type(getattr(self, name)) and (
            name not in self.FRACTIONS or not isinstance(value, (int, list))
        ):
            raise Damaged("%s has the wrong type" % name)
        setattr(self, name, value)


class Creature(Row):
    """A player, a follower or a foe. Each game's subclass adds fields, and lists its FIELDS."""

    id = ""  # unique in the campaign
    name = ""
    side = PARTY
    kind = ""  # a player's class, or a foe's entry in the bestiary
    die = 8  # the sides of its Hit Die
    state = UP
    absent = 0  # 1 while its player is away
    real_dice = 0  # 1 if its player rolls physical dice
    # Any game may keep these among its FIELDS, and the screens will show them.
    conditions: list[str] = []
    timers: "list[list[Any]]" = []  # [condition, its last round] for each that ends by itself
    items: "list[StoredItem]" = []  # names, or definitions that start with one
    gold: "Exact" = 0
    # 1, 2 or 3 for a follower with no share, half a share or a full share. Otherwise 0 or DEFECTED.
    follower = 0
    player = ""  # the name of the person who plays it
    order = 0  # its place among a round's declarations, until it has acted

    def row(self) -> "StoredRow":
        """Return the stored row, with the name shortened if it repeats the creature's kind.

        For the kind "Goblin", the name "Goblin 2" is stored as 2, and "Goblin" as 0.
        """
        row = super().row()
        name, kind = self.name, self.kind
        if kind and name.startswith(kind):
            number = name[len(kind) + 1 :]
            if name == kind:
                row[1] = 0
            elif number in _NUMBERS and name == kind + " " + number:
                row[1] = int(number)
        return row

    def load_row(self, row: "StoredRow", like: "Row | None" = None) -> None:
        if type(row[1]) is int:  # a shortened name. `row[3]` is the kind.
            row = row[:]
            row[1] = "%s %d" % (row[3], row[1]) if row[1] else row[3]
        super().load_row(row, like)

    def standing(self) -> bool:
        """Return whether the creature is up and present."""
        return self.state == UP and not self.absent

    def half_shares(self) -> int:
        """Return a party member's share in halves: 2 for a player, 0 to 2 for a follower (C4)."""
        return self.follower - 1 if self.follower else 2


class Table(Row):
    """The whole state of play: the day, the room, the house rules and the creatures.

    Each game's subclass adds its own FIELDS, including one for each house rule. Rules read a table
    directly, but change it only through a `Play`.
    """

    FIELDS: tuple[str, ...] = ("day", "peopled", "room", "treasure", "visited")
    day = 1
    peopled = 0  # 1 once there has been a creature. Until then, the campaign is unused.
    room = 0  # the number of the room that the party is in, or 0 for none
    treasure = 0  # gold that lies where the party is
    visited = "0"  # a hexadecimal bit set of room numbers; see `rooms` for bit 0
    remembered: list[bytes] = []  # what is left in rooms, oldest first: see rooms.py
    # Any game may keep these among its FIELDS.
    floor: "list[StoredItem]" = []  # items that lie where the party is
    pack: "list[StoredItem]" = []  # items that the party carries between them
    waiting: "list[Group]" = []  # the creatures in the party's room that are not yet revealed
    opened = ""  # the doors that the party has come through: see doors.py
    round = 0  # the fight's current round
    acted = 0  # bit N is set if the creature in slot N has had its turn in this round
    resolving = 0  # 1 while declared actions are being played out, even if no foe stands
    # Questions that stop play, each [creature id, kind, face rolled]. The step game's kinds are
    # "shield" (sunder it?) and "morale" (flee or surrender?).
    choices: "list[list[Any]]" = []

    def __init__(self, game: "Game") -> None:
        self.game = game
        self.creatures: list[Creature] = []  # the party first, and then the foes

    def find(self: "HasCreatures[OwnCreature]", creature_id: str) -> "OwnCreature | None":
        """Return the creature with this id, or None."""
        for creature in self.creatures:
            if creature.id == creature_id:
                return creature
        return None

    def get(self: "HasCreatures[OwnCreature]", creature_id: str) -> "OwnCreature":
        """Return the creature with this id, or raise Refused."""
        creature = Table.find(self, creature_id)
        if not creature:
            raise Refused("That creature is no longer at the table")
        return creature

    def side(self: "HasCreatures[OwnCreature]", side: int) -> "list[OwnCreature]":
        """Return all of the creatures on one side, PARTY or FOE, whatever their state."""
        party_size = 0
        for creature in self.creatures:
            if creature.side:
                break
            party_size += 1
        return self.creatures[party_size:] if side else self.creatures[:party_size]

    def standing(self: "HasCreatures[OwnCreature]", side: int) -> "list[OwnCreature]":
        """Return the creatures on one side that are up and present."""
        return [
            creature
            for creature in self.creatures
            if creature.side == side and creature.state == UP and not creature.absent
        ]

    def anyone_stands(self, side: int) -> bool:
        # The foes are at the end of the list, so search for them from that end.
        creatures = reversed(self.creatures) if side else self.creatures
        for creature in creatures:  # noqa: SIM110 (`any` would allocate a generator)
            if creature.side == side and creature.standing():
                return True
        return False

    def in_fight(self) -> bool:
        """Return whether any foe is at the table. Beaten foes stay until the fight is ended."""
        return bool(self.creatures and self.creatures[-1].side)

    def is_fight_lost(self) -> bool:
        """Return whether there is a fight in which no party member stands.

        Declared attacks may still be waiting to be rolled.
        """
        return self.in_fight() and not self.anyone_stands(PARTY)

    def only_foes_stand(self) -> bool:
        return self.anyone_stands(FOE) and not self.anyone_stands(PARTY)

    def has_visited(self, room: int) -> bool:
        return bool(int(self.visited, 16) >> room & 1)

    def visited_with(self, room: int, visited: bool) -> str:
        """Return the value of `visited` with one room's bit set or cleared.

        The table is unchanged.
        """
        bits = int(self.visited, 16)
        if visited:
            bits |= 1 << room
        else:
            bits &= ~(1 << room)
        return hex(bits)[2:]

    @property
    def rooms(self) -> str:
        """The house rule for whether a room keeps its contents (C1): "remember" or "forget".

        It is stored as bit 0 of `visited`, since there is no room 0.
        """
        return "remember" if self.has_visited(0) else "forget"

    @rooms.setter
    def rooms(self, value: str) -> None:
        self.visited = self.visited_with(0, value == "remember")

    def beaten_foes_gold(self: "HasCreatures[OwnCreature]") -> int:
        """Return the total gold of the foes that are beaten and have not fled with it (C3)."""
        beaten = [foe for foe in Table.side(self, FOE) if foe.state not in (UP, FLED)]
        return sum([exact.whole(foe.gold) for foe in beaten if foe.follower != DEFECTED])

    def creature_from_row(self, row: "StoredRow") -> Creature:
        """Return a new creature from a stored row, without adding it to the table."""
        creature = self.game.creature()
        creature.load_row(row, self.creatures[-1] if self.creatures else None)
        return creature

    def copy(self) -> "Self":
        """Return a table with the same state, which can be changed without affecting this one."""
        duplicate = type(self)(self.game)
        duplicate.load_row(self.row())
        duplicate.remembered = self.remembered
        for creature in self.creatures:
            duplicate.creatures.append(self.game.creature())
            for name, value in creature.__dict__.items():
                setattr(duplicate.creatures[-1], name, value)
        return duplicate

    def apply(self, changes: "Changes") -> None:
        """Make all of the changes (slot, field, old, new, slot, …), or none and raise Damaged."""
        self._walk(changes, 0, len(changes), 4)

    def revert(self, changes: "Changes") -> None:
        """Undo all of the changes, the last first, or undo none and raise Damaged."""
        self._walk(changes, len(changes) - 4, -4, -4)

    def _walk(self, changes: "Changes", first: int, end: int, step: int) -> None:
        """Make the changes at `range(first, end, step)`, or undo them if `step` is negative.

        If one does not fit, roll back those already made and raise Damaged.
        """
        for index in range(first, end, step):
            try:
                old, new = changes[index + 2], changes[index + 3]
                if step < 0:
                    old, new = new, old
                self._change(changes[index], changes[index + 1], old, new)
            except (Damaged, LookupError, TypeError, ValueError):
                self._walk(changes, index - step, first - step, -step)
                raise Damaged("a change does not fit the state before it")

    def _change(self, slot: "int | list[int]", field: int, old: "Any", new: "Any") -> None:
        """Make one change, of any of the six kinds in the module's docstring."""
        if isinstance(slot, list):
            owners = [self.creatures[index] for index in slot]
            name = owners[0].FIELDS[field]
            sums = [value_after_share(getattr(owner, name), old, new) for owner in owners]
            for owner, value in zip(owners, sums):
                setattr(owner, name, value)
        elif slot == ROOMS:
            rooms = self.remembered
            if new and 0 <= field <= len(rooms):
                self.remembered = rooms[:field] + [dump(new)] + rooms[field:]
            elif not new and rooms[field] == dump(old):
                self.remembered = rooms[:field] + rooms[field + 1 :]
            else:
                raise Damaged
        elif slot == DOORS:
            if not 0 <= field <= len(self.opened) or not self.opened.startswith(old, field):
                raise Damaged
            self.opened = self.opened[:field] + new + self.opened[field + len(old) :]
        elif field != WHOLE_ROW:
            row = self if slot == TABLE else self.creatures[slot]
            name = row.FIELDS[field]
            if getattr(row, name) != old:
                raise Damaged
            row.set_checked(name, new)
        elif new and 0 <= slot <= len(self.creatures):
            self.creatures.insert(slot, self.creature_from_row(new))
        elif self.creatures[slot].row() == old:
            del self.creatures[slot]
        else:
            raise Damaged


def value_after_share(value: "Exact", old: "Exact", new: "Exact") -> "Exact":
    """Return a field's value after a change to a list of slots: minus `old`, or else plus `new`."""
    return exact.subtract(value, old) if old else exact.add(value, new)
