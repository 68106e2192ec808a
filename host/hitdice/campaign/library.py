"""What the DM has prepared: homebrew, rooms, the wandering-monster table and saved rolls.

A campaign keeps it as JSON lines, and the board reads the very same lines. A monster or an item
is a definition as the rules take it; a room holds its homebrew monsters' definitions in full,
so that the board needs only one line to enter it.
"""

import copy
import json
import unicodedata
from collections.abc import Container, Iterable
from typing import Any, NamedTuple, Self

from hitdice.errors import Problem
from hitdice.words import times
from hitdice_rules.formula import Formula
from hitdice_rules.game import Game, load_game
from hitdice_rules.record import FORMAT, dump
from hitdice_rules.refusal import Refused

NOTHING = "nothing"  # on the wandering table
MAX_ROOMS = 200
MAX_HOMEBREW, ON_A_BOARD = 5000, 200
DOORS = ("loose", "stuck", "locked", "hidden")
MAX_ROLLS = 24
SPARE = "spare"  # marks a line that a board only carries from one laptop to another
LONGEST_LINE = 1500  # bytes; the board holds one line in RAM at a time

Definition = list[Any]
Amount = int | list[int]  # a number, [dice, sides] or [dice, sides, times, plus]
Group = list[Any]  # [a bestiary name or a definition, how many], and perhaps the gold of each
Trap = list[Any]  # [name, verb, the action's arguments after the victim]
Key = tuple[str, str | int]  # an entry's kind, and what tells it from the others of that kind
Entries = dict[Key, Any]  # each entry's line, as JSON data, less the kind


class NewerLibrary(Problem):
    def __init__(self) -> None:
        super().__init__(
            "A later version of Hit Dice wrote this campaign's rooms and homebrew.",
            "Upgrade hitdice.",
        )


class Room(NamedTuple):
    number: int
    name: str
    foes: list[Group]
    treasure: Amount
    traps: list[Trap]
    notes: list[str]
    exits: list[list[Any]] = []  # [the room beyond, one of DOORS]

    def entering(self) -> list[Any]:
        """The arguments of the `enter` action."""
        return [self.number, self.name, self.foes, self.treasure]

    def parts(self) -> list[Any]:
        """As its line has them."""
        return list(self if self.exits else self[:-1])


class SavedRoll(NamedTuple):
    name: str
    formula: list[Any]


def key(name: str) -> str:
    """Two names with one key are the same entry."""
    return unicodedata.normalize("NFKC", name).casefold()


def name_of(entry: str | Definition) -> str:
    return entry if isinstance(entry, str) else str(entry[0])


def amount_text(amount: Amount) -> str:
    """30, 1d4+1 or 2d6x10."""
    if isinstance(amount, int):
        return str(amount)
    count, sides, factor, plus = [*amount, 1, 0][:4]
    return f"{count}d{sides}" + f"x{factor}" * (factor != 1) + f"{plus:+}" * bool(plus)


def purse_of(monster: str | Definition) -> Amount:
    """The gold that a homebrew monster carries."""
    gold: Amount = monster[-1]["gold"] if isinstance(monster[-1], dict) else 0
    return gold


def group_text(group: Group) -> str:
    if not group:
        return NOTHING
    monster, count, *gold = group
    text = times(count if count == 1 else amount_text(count), name_of(monster))
    return text + "".join(f" with {amount_text(one)} gold" for one in gold)


def label(key: Key, entry: Any) -> str:
    """What to call an entry."""
    names = {"room": f"room {key[1]}", "wander": "the wandering table"}
    return names.get(key[0]) or name_of(entry[0])


class Library:
    def __init__(self, lines: Iterable[bytes] = ()) -> None:
        self.monsters: list[Definition] = []
        self.items: list[Definition] = []
        self.rooms: dict[int, Room] = {}
        self.wandering: list[Group] = []  # one entry a face; [] is "nothing comes"
        self.rolls: dict[str, SavedRoll] = {}  # by the key of the name
        for line in lines:
            if line.strip():
                self._read(line)

    def _read(self, line: bytes) -> None:
        try:
            kind, *parts = json.loads(line)
            if kind == SPARE:
                kind, *parts = parts
            if kind == "library" and parts[0] > FORMAT:
                raise NewerLibrary
            if kind == "monster":
                self.monsters.append(parts[0])
            elif kind == "item":
                self.items.append(parts[0])
            elif kind == "room":
                self.rooms[parts[0]] = Room(*parts)
            elif kind == "wander":
                self.wandering = parts[0]
            elif kind == "roll":
                self.rolls[key(parts[0])] = SavedRoll(parts[0], Formula(parts[1]).data)
        except (ValueError, TypeError, LookupError, Refused):
            raise Problem(
                "The campaign's rooms and homebrew are damaged.", "Go back to a backup of it."
            ) from None

    @classmethod
    def of(cls, entries: Entries) -> Self:
        return cls(dump([kind, *parts]) for (kind, _), parts in entries.items())

    def entries(self) -> Entries:
        """A copy, which later changes to the library leave alone."""
        entries: Entries = {("monster", key(one[0])): [one] for one in self.monsters}
        entries |= {("item", key(one[0])): [one] for one in self.items}
        entries |= {("room", int(number)): room.parts() for number, room in self.rooms.items()}
        entries |= {("roll", name): roll for name, roll in self.rolls.items()}
        if self.wandering:
            entries["wander", ""] = [self.wandering]
        return dict(zip(entries, json.loads(dump([*entries.values()])), strict=True))

    def suits(self, game_name: str) -> bool:
        """Whether this game can play all of its monsters."""
        game = load_game(game_name)
        try:
            for monster in self.monsters + [group[0] for _, group in self._groups()]:
                game.monster_fields(monster)
        except (Refused, TypeError, LookupError):
            return False
        return bool(game.items or not self.items)

    def __bool__(self) -> bool:
        return bool(self.monsters or self.items or self.rooms or self.wandering or self.rolls)

    def for_a_board(self, used: Iterable[str]) -> "Library":
        """With the homebrew that rooms use, then that of these names, and then the newest."""
        homebrew = self.items + self.monsters
        if len(homebrew) <= ON_A_BOARD:
            return self
        needed = [name_of(group[0]) for _, group in self._groups()]
        names = dict.fromkeys([*needed, *used, *(one[0] for one in reversed(homebrew))])
        rank = {name: place for place, name in enumerate(names)}
        kept = {*map(id, sorted(homebrew, key=lambda one: rank[one[0]])[:ON_A_BOARD])}
        part = copy.copy(self)
        part.monsters = [one for one in self.monsters if id(one) in kept]
        part.items = [one for one in self.items if id(one) in kept]
        return part

    def lines(self, spare: Container[Key] = ()) -> list[bytes]:
        """Without newlines."""
        entries = self.entries()
        order = ("roll", "monster", "item", "room", "wander")
        keys = sorted(entries, key=lambda k: (order.index(k[0]), k[1] if k[0] == "room" else 0))
        return [dump(["library", FORMAT])] + [
            dump([SPARE, k[0], *entries[k]] if k in spare else [k[0], *entries[k]]) for k in keys
        ]

    def past_the_limits(self) -> Entries:
        """What a board cannot offer. Only a merge of two libraries can leave any."""
        entries = self.entries()
        keys: list[Key] = [("roll", name) for name in list(self.rolls)[MAX_ROLLS:]]
        keys += [("room", number) for number in sorted(self.rooms)[MAX_ROOMS:]]
        keys += [k for k, parts in entries.items() if _size(k, parts) > LONGEST_LINE]
        return {k: entries[k] for k in keys}

    def check_limits(self, before: Entries) -> None:
        """Refuse an edit that takes the library past a limit, or further past it."""
        entries = self.entries()
        for kinds, most, what in (
            (("room",), MAX_ROOMS, "rooms"),
            (("monster", "item"), MAX_HOMEBREW, "homebrew monsters and items"),
            (("roll",), MAX_ROLLS, "saved rolls"),
        ):
            now, was = (sum(kind in kinds for kind, _ in some) for some in (entries, before))
            if now > max(most, was):
                raise Problem(f"The limit is {most:,} {what}.", "Remove some first.")
        for k, parts in entries.items():
            if parts != before.get(k) and (size := _size(k, parts)) > LONGEST_LINE:
                name = label(k, parts)
                raise Problem(
                    f"{name[0].upper()}{name[1:]} takes {size:,} bytes, and the board's limit is "
                    f"{LONGEST_LINE:,}.",
                    "Shorten its text, or give it fewer kinds of homebrew monster.",
                )

    def put_monster(self, *monsters: Definition) -> None:
        """Add monsters, or replace their namesakes here and in every room that they are in."""
        groups = [group for _, group in self._groups()]
        for old, new in _put(self.monsters, monsters):
            for group in groups:
                if group[0] == old:
                    group[0] = new

    def put_item(self, item: Definition) -> None:
        """Add an item, or replace its namesake here and on every monster that carries it."""
        for old, _ in _put(self.items, [item]):
            carriers = [monster for monster in self.monsters if _holds(monster, old)]
            self.put_monster(*[[_swapped(part, old, item) for part in one] for one in carriers])

    def users_of(self, entry: Definition) -> list[str]:
        """The places and monsters that hold this monster or item."""
        users = [place for place, group in self._groups() if group[0] == entry]
        users += [monster[0] for monster in self.monsters if _holds(monster, entry)]
        return list(dict.fromkeys(users))

    def monster_names(self, game: Game) -> list[str]:
        return [monster[0] for monster in (*game.bestiary, *self.monsters)]

    def _groups(self) -> list[tuple[str, Group]]:
        groups = [(f"room {n}", group) for n, room in self.rooms.items() for group in room.foes]
        return groups + [("the wandering table", group) for group in self.wandering if group]


def _holds(monster: Definition, item: Definition) -> bool:
    return any(isinstance(part, list) and item in part for part in monster)


def _swapped(part: Any, old: Definition, new: Definition) -> Any:
    return [new if one == old else one for one in part] if isinstance(part, list) else part


def _put(entries: list[Definition], new: Iterable[Definition]) -> list[tuple[Any, Definition]]:
    """Gives each that was replaced, with what took its place."""
    named = {key(one[0]): one for one in entries}
    given = {key(one[0]): one for one in new}
    entries[:] = (named | given).values()
    return [(named[name], one) for name, one in given.items() if name in named]


def _size(key: Key, parts: list[Any]) -> int:
    """Of an entry's line, in bytes."""
    return len(dump([key[0], *parts]))
