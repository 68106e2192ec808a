"""The state of play: a table, the creatures at it, and reversible changes to both.

Every field is an int, a str or a list of those, and a list is replaced, never altered. The
position of a name in FIELDS is part of the stored format: add at the end only.

A record describes its effect as a list of changes, each with a slot, a field, an old value and a
new value. There are five kinds:

    slot          field       meaning
    TABLE         an index    a field of the table goes from old to new
    a creature's  an index    a field of that creature goes from old to new
    a creature's  WHOLE_ROW   the creature whose row is new is added, or whose row is old is removed
    a list        an index    each of those creatures gains new, or loses old, such as a share of XP
    ROOMS         a position  the remembered room new is inserted there, or old is taken out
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
    StoredRow = list[Any]  # a value for each of a Row's FIELDS, less any defaults at the end
    FieldValues = dict[str, Any]  # by the name of the field

    OwnCreature = TypeVar("OwnCreature", bound="Creature")

    class HasCreatures(Protocol[OwnCreature]):
        """As the type of `self`, it gives a method the game's own kind of creature."""

        creatures: list[OwnCreature]


PARTY, FOE = 0, 1
SIDES = ("party", "foe")
UP, DOWN, DEAD, FLED, SURRENDERED = 0, 1, 2, 3, 4
STATES = ("up", "down", "dead", "fled", "surrendered")

TABLE = -1  # as a change's slot: the table itself. As a roller: nobody.
ROOMS = -2  # as a change's slot: the list of remembered rooms
SECRET = -2  # as a roller: a roll for treasure, which only the DM may see
WHOLE_ROW = -1  # as a change's field: a creature is added or removed

SHARES = ("none", "half", "full")
DEFECTED = -1  # as `follower`: a player who has gone over to the foes

MAX_PLAYERS = 12  # with their followers
MAX_FOES = 24
MAX_CONDITIONS = 6
MAX_ITEMS = 8
_NUMBERS = tuple("123456789")


class Row:
    """Named fields. Defaults live on the class, so they cost neither RAM nor flash."""

    FIELDS: tuple[str, ...] = ()
    FRACTIONS: tuple[str, ...] = ()  # the fields that hold an exact fraction

    def row(self) -> "StoredRow":
        names = self.FIELDS
        defaults = type(self)
        values = [getattr(self, name) for name in names]
        while values and values[-1] == getattr(defaults, names[len(values) - 1]):
            values.pop()
        return values

    def load_row(self, row: "StoredRow", like: "Row | None" = None) -> None:
        """Values that equal those of `like` are shared with it, to spare a board's RAM."""
        if not isinstance(row, list) or len(row) > len(self.FIELDS):
            raise Damaged("a row has unknown fields")
        for name, value in zip(self.FIELDS, row):
            if value != getattr(self, name):
                alike = getattr(like, name, None)
                self.set_checked(name, alike if value == alike else value)

    def set_checked(self, name: str, value: object) -> None:
        # Only an exact fraction goes between int and list.
        if type(value) is not type(getattr(self, name)) and (
            name not in self.FRACTIONS or not isinstance(value, (int, list))
        ):
            raise Damaged("%s has the wrong type" % name)
        setattr(self, name, value)


class Creature(Row):
    id = ""
    name = ""
    side = PARTY
    kind = ""  # a player's class, or a foe's entry in the bestiary
    die = 8
    state = UP
    absent = 0
    real_dice = 0
    # Any game may keep these among its FIELDS, and the screens will show them.
    conditions: list[str] = []
    items: "list[StoredItem]" = []  # names, or definitions that start with one
    gold: "Exact" = 0
    follower = 0  # 1, 2 or 3 for one with no share, half of one or a whole one
    order = 0  # its place among a round's declarations, until it has acted

    def row(self) -> "StoredRow":
        """A foe that is named for its kind keeps just its number in place of a name, or 0."""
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
        if type(row[1]) is int:
            row = row[:]
            row[1] = "%s %d" % (row[3], row[1]) if row[1] else row[3]
        super().load_row(row, like)

    def standing(self) -> bool:
        return self.state == UP and not self.absent

    def half_shares(self) -> int:
        """In halves (C4)."""
        return self.follower - 1 if self.follower else 2


class Table(Row):
    FIELDS: tuple[str, ...] = ("day", "peopled", "room", "treasure", "visited")
    day = 1
    peopled = 0  # 1 once there has been a creature
    room = 0
    treasure = 0  # gold that lies where the party is
    visited = "0"  # a hexadecimal bit set of room numbers; see `rooms` for bit 0
    remembered: list[bytes] = []  # what is left in rooms, oldest first: see rooms.py
    # Any game may keep these among its FIELDS.
    floor: "list[StoredItem]" = []  # items that lie where the party is
    pack: "list[StoredItem]" = []  # items that the party carries between them
    round = 0
    resolving = 0  # 1 while declared actions are being played out, even if no foe stands
    choices: "list[list[Any]]" = []  # open ones, each [creature id, kind, the face rolled]

    def __init__(self, game: "Game") -> None:
        self.game = game
        self.creatures: list[Creature] = []

    def find(self: "HasCreatures[OwnCreature]", creature_id: str) -> "OwnCreature | None":
        for creature in self.creatures:
            if creature.id == creature_id:
                return creature
        return None

    def get(self: "HasCreatures[OwnCreature]", creature_id: str) -> "OwnCreature":
        creature = Table.find(self, creature_id)
        if not creature:
            raise Refused("That creature is no longer at the table")
        return creature

    def side(self: "HasCreatures[OwnCreature]", side: int) -> "list[OwnCreature]":
        """Players sit before foes."""
        players = 0
        for creature in self.creatures:
            if creature.side:
                break
            players += 1
        return self.creatures[players:] if side else self.creatures[:players]

    def standing(self: "HasCreatures[OwnCreature]", side: int) -> "list[OwnCreature]":
        return [c for c in self.creatures if c.side == side and c.state == UP and not c.absent]

    def anyone_stands(self, side: int) -> bool:
        for creature in reversed(self.creatures) if side else self.creatures:
            if creature.side == side and creature.standing():
                return True
        return False

    def in_fight(self) -> bool:
        """From the first foe until the fight is ended, even if no foe is left standing."""
        return bool(self.creatures and self.creatures[-1].side)

    def is_fight_lost(self) -> bool:
        """In a fight, nobody in the party stands. Declared attacks may still be to come."""
        return self.in_fight() and not self.anyone_stands(PARTY)

    def only_foes_stand(self) -> bool:
        return self.anyone_stands(FOE) and not self.anyone_stands(PARTY)

    def has_visited(self, room: int) -> bool:
        return bool(int(self.visited, 16) >> room & 1)

    def visited_with(self, room: int, visited: bool) -> str:
        """What `visited` would then be."""
        return hex(int(self.visited, 16) & ~(1 << room) | visited << room)[2:]

    @property
    def rooms(self) -> str:
        """A house rule (C1). It is stored as bit 0 of `visited`, since there is no room 0."""
        return "remember" if self.has_visited(0) else "forget"

    @rooms.setter
    def rooms(self, value: str) -> None:
        self.visited = self.visited_with(0, value == "remember")

    def beaten_foes_gold(self: "HasCreatures[OwnCreature]") -> int:
        """The gold of the foes that are beaten, and have not run off with it (C3)."""
        beaten = [one for one in Table.side(self, FOE) if one.state not in (UP, FLED)]
        return sum([exact.whole(one.gold) for one in beaten if one.follower != DEFECTED])

    def creature_from_row(self, row: "StoredRow") -> Creature:
        creature = self.game.creature()
        creature.load_row(row, self.creatures[-1] if self.creatures else None)
        return creature

    def copy(self) -> "Self":
        twin = type(self)(self.game)
        twin.load_row(self.row())
        twin.remembered = self.remembered
        for creature in self.creatures:
            twin.creatures.append(self.game.creature())
            for name, value in creature.__dict__.items():
                setattr(twin.creatures[-1], name, value)
        return twin

    def apply(self, changes: "Changes") -> None:
        """Make all of the changes (slot, field, old, new, slot, …), or raise and make none."""
        self._walk(changes, 0, len(changes), 4)

    def revert(self, changes: "Changes") -> None:
        self._walk(changes, len(changes) - 4, -4, -4)

    def _walk(self, changes: "Changes", first: int, end: int, step: int) -> None:
        for at in range(first, end, step):
            try:
                old, new = changes[at + 2], changes[at + 3]
                if step < 0:
                    old, new = new, old
                self._change(changes[at], changes[at + 1], old, new)
            except (Damaged, LookupError, TypeError, ValueError):
                self._walk(changes, at - step, first - step, -step)
                raise Damaged("a change does not fit the state before it")

    def _change(self, slot: "int | list[int]", field: int, old: "Any", new: "Any") -> None:
        if isinstance(slot, list):
            owners = [self.creatures[one] for one in slot]
            name = owners[0].FIELDS[field]
            sums = [value_after_share(getattr(owner, name), old, new) for owner in owners]
            for owner, value in zip(owners, sums):
                setattr(owner, name, value)
        elif slot == ROOMS:
            rooms = self.remembered
            if not (0 <= field <= len(rooms) if new else rooms[field] == dump(old)):
                raise Damaged
            self.remembered = rooms[:field] + (
                [dump(new)] + rooms[field:] if new else rooms[field + 1 :]
            )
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
    return exact.subtract(value, old) if old else exact.add(value, new)
