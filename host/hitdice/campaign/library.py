"""The DM's library: homebrew, rooms, wandering-monster tables and saved rolls.

A campaign stores the library as JSON lines, one for each entry, and the board reads the same lines.
A monster or an item is a definition in the form that the rules take. A room holds its homebrew
monsters' definitions in full, so that the board needs only one line to enter the room.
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
from hitdice_rules.room_actions import entry_at

NOTHING = "nothing"  # the text for a face of the wandering-monster table that has no monster
MAX_ROOMS = 200
MAX_HOMEBREW = 5000  # monsters and items together
MAX_HOMEBREW_ON_BOARD = 200
OUTSIDE = 0  # as the room that an exit leads to
ROOMS_PER_LEVEL = 100
DOOR_KINDS = ("loose", "stuck", "locked", "hidden")
MAX_ROLLS = 24
SPARE = "spare"  # marks a line that a board does not use, and only carries between laptops
LONGEST_LINE = 1500  # bytes; the board holds one line in RAM at a time

Definition = list[Any]  # of a monster or an item; the first element is its name
Amount = int | list[int]  # a number, [dice, sides] or [dice, sides, times, plus]
# [a bestiary name or a definition, how many], then perhaps the gold of each, and perhaps a name.
Group = list[Any]
Exit = list[Any]  # [the room beyond or OUTSIDE, one of DOORS], followed by 1 if it is one-way
Trap = list[Any]  # [name, verb, the action's arguments after the victim]
Key = tuple[str, str | int]  # an entry's kind, and its case-folded name or room number
Entries = dict[Key, Any]  # each entry's line, as JSON data, without the leading kind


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
    exits: list[Exit] = []
    items: list[str | Definition] = []
    waiting: list[Group] = []  # creatures that stay off the table until they are revealed

    def enter_args(self) -> list[Any]:
        """Return the args of the `enter` action for this room, except the door."""
        return [self.number, self.name, self.foes, self.treasure, self.items, self.waiting]

    def parts(self) -> list[Any]:
        """Return the values in the room's line, which leaves off empty optional parts."""
        parts = list(self)
        while len(parts) > self._fields.index("exits") and not parts[-1]:
            parts.pop()
        return parts


class WanderingTable(NamedTuple):
    """A wandering-monster table. Its first two fields are the args of the `wander` action."""

    entries: list[Any]  # one for each total of the dice: see `room_actions.entry_at`
    dice: int = 1  # how many are rolled
    level: int | None = None  # None for the general table

    def parts(self) -> list[Any]:
        """Return the values in the table's line, which leaves off defaults."""
        if self.level is not None:
            return list(self)
        return [self.entries, self.dice] if self.dice > 1 else [self.entries]

    def dice_text(self) -> str:
        """Return the table's dice, such as "d6" or "2d6"."""
        sides = (len(self.entries) - 1) // self.dice + 1
        return f"{self.dice if self.dice > 1 else ''}d{sides}"

    def total_texts(self) -> list[str]:
        """Return the text of the entry for each total, from the lowest."""
        entries = [entry_at(self.entries, index) for index in range(len(self.entries))]
        return [f"note: {one}" if isinstance(one, str) else group_text(one) for one in entries]

    def ranges(self) -> list[tuple[int, int, str]]:
        """Return (lowest total, highest total, text) for each entry as it was written."""
        ranges: list[tuple[int, int, str]] = []
        for index, text in enumerate(self.total_texts()):
            low = total = index + self.dice
            if isinstance(self.entries[index], int) and ranges[-1][2] == text:
                low, _, _ = ranges.pop()
            ranges.append((low, total, text))
        return ranges


class SavedRoll(NamedTuple):
    name: str
    formula: list[Any]


def key(name: str) -> str:
    """Return a name in normalised form. Two names with the same key mean the same entry."""
    return unicodedata.normalize("NFKC", name).casefold()


def name_of(entry: str | Definition) -> str:
    """Return the name of a bestiary monster, or of a homebrew definition."""
    return entry if isinstance(entry, str) else str(entry[0])


def amount_text(amount: Amount) -> str:
    """Return an amount as text, such as 30, 1d4+1 or 2d6x10."""
    if isinstance(amount, int):
        return str(amount)
    count, sides, factor, plus = dice_parts(amount)
    text = f"{count}d{sides}"
    if factor != 1:
        text += f"x{factor}"
    if plus:
        text += f"{plus:+}"
    return text


def dice_parts(amount: list[int]) -> list[int]:
    """Return a rolled amount as [dice, sides, times, plus], filling in the last two if absent."""
    padded = [*amount, 1, 0]
    return padded[:4]


def purse_of(monster: str | Definition) -> Amount:
    """Return the gold that a homebrew monster carries, or 0 for any other monster."""
    gold: Amount = monster[-1]["gold"] if isinstance(monster[-1], dict) else 0
    return gold


def group_text(group: Group) -> str:
    """Return a group of monsters as text, such as "3 × Goblin as Guard with 1d6 gold"."""
    if not group:
        return NOTHING
    monster, count, gold, name = (group + [0, 0])[:4]
    text = times(count if count == 1 else amount_text(count), name_of(monster))
    if name:
        text += f" as {name}"
    return f"{text} with {amount_text(gold)} gold" if gold else text


def exit_text(room_exit: Exit) -> str:
    """Return an exit as text, such as "3: locked" or "outside: loose one-way"."""
    beyond, door, *is_one_way = room_exit
    return f"{beyond or 'outside'}: {door}{' one-way' if is_one_way else ''}"


def level_of(room: int) -> int | None:
    """Return the level that a room is on, or None for OUTSIDE."""
    return room // ROOMS_PER_LEVEL if room else None


def wandering_label(level: int | None) -> str:
    return "the wandering table" if level is None else f"level {level}'s wandering table"


def label(key: Key, entry: Any) -> str:
    """Return the words by which a message refers to an entry."""
    kind, identifier = key
    if kind == "maps":
        return "the map"
    if kind == "wander":
        return wandering_label(WanderingTable(*entry).level)
    return f"room {identifier}" if kind == "room" else name_of(entry[0])


class Library:
    """A library in editable form, parsed from its JSON lines."""

    def __init__(self, lines: Iterable[bytes] = ()) -> None:
        self.monsters: list[Definition] = []
        self.monster_notes: dict[str, list[str]] = {}  # by `key(name)`, for the DM's card
        self.items: list[Definition] = []
        self.rooms: dict[int, Room] = {}
        self.wandering: dict[int | None, WanderingTable] = {}  # by level
        self.rolls: dict[str, SavedRoll] = {}  # by `key(name)`
        for line in lines:
            if line.strip():
                self._read_line(line)

    def _read_line(self, line: bytes) -> None:
        try:
            kind, *parts = json.loads(line)
            if kind == SPARE:
                kind, *parts = parts
            if kind == "library" and parts[0] > FORMAT:
                raise NewerLibrary
            if kind == "monster":
                self.monsters.append(parts[0])
                self.monster_notes[key(parts[0][0])] = parts[1] if parts[1:] else []
            elif kind == "item":
                self.items.append(parts[0])
            elif kind == "room":
                self.rooms[parts[0]] = Room(*parts)
            elif kind == "wander":
                wandering = WanderingTable(*parts)
                self.wandering[wandering.level] = wandering
            elif kind == "roll":
                self.rolls[key(parts[0])] = SavedRoll(parts[0], Formula(parts[1]).data)
        except (ValueError, TypeError, LookupError, Refused):
            raise Problem(
                "The campaign's rooms and homebrew are damaged.", "Go back to a backup of it."
            ) from None

    @classmethod
    def of(cls, entries: Entries) -> Self:
        """Return a library that holds these entries."""
        return cls(dump([kind, *parts]) for (kind, _), parts in entries.items())

    def entries(self) -> Entries:
        """Return a deep copy of every entry, which later changes to the library do not affect."""
        entries: Entries = {}
        for monster in self.monsters:
            notes = self.notes_on(monster[0])
            entries["monster", key(monster[0])] = [monster, notes] if notes else [monster]
        entries |= {("item", key(item[0])): [item] for item in self.items}
        entries |= {("room", int(number)): room.parts() for number, room in self.rooms.items()}
        entries |= {("roll", name): roll for name, roll in self.rolls.items()}
        for wandering in self.wandering_tables():
            entries["wander", "" if wandering.level is None else wandering.level] = (
                wandering.parts()
            )
        return dict(zip(entries, json.loads(dump([*entries.values()])), strict=True))

    def notes_on(self, kind: str) -> list[str]:
        """Return the DM's notes on the homebrew monster of this name."""
        return self.monster_notes.get(key(kind), [])

    def wandering_tables(self) -> list[WanderingTable]:
        """Return the general wandering-monster table, if any, and then each level's."""
        return sorted(self.wandering.values(), key=lambda one: (one.level is not None, one.level))

    def wandering_on(self, level: int | None) -> WanderingTable | None:
        """Return a level's own wandering-monster table, or else the general one, if any."""
        return self.wandering.get(level) or self.wandering.get(None)

    def is_compatible_with(self, game_name: str) -> bool:
        """Return whether the named game can use all of the library's monsters and items."""
        game = load_game(game_name)
        try:
            for monster in self.monsters + [group[0] for _, group in self._groups()]:
                game.monster_fields(monster)
            for _, item in self._room_items():
                game.with_item([], item)
        except (Refused, TypeError, LookupError):
            return False
        has_definitions = any(isinstance(item, list) for _, item in self._room_items())
        return bool(game.items or not (self.items or has_definitions))

    def __bool__(self) -> bool:
        return bool(self.monsters or self.items or self.rooms or self.wandering or self.rolls)

    def for_a_board(self, used_names: Iterable[str]) -> "Library":
        """Return the library with no more homebrew than a board can hold.

        Homebrew that rooms or wandering-monster tables use is kept first, then the homebrew in
        `used_names`, and then the newest.
        """
        homebrew = self.items + self.monsters
        if len(homebrew) <= MAX_HOMEBREW_ON_BOARD:
            return self
        needed = [name_of(group[0]) for _, group in self._groups()]
        newest_first = [definition[0] for definition in reversed(homebrew)]
        names = dict.fromkeys([*needed, *used_names, *newest_first])
        rank = {name: index for index, name in enumerate(names)}
        ranked = sorted(homebrew, key=lambda definition: rank[definition[0]])
        kept_ids = {id(definition) for definition in ranked[:MAX_HOMEBREW_ON_BOARD]}
        subset = copy.copy(self)
        subset.monsters = [monster for monster in self.monsters if id(monster) in kept_ids]
        subset.items = [item for item in self.items if id(item) in kept_ids]
        return subset

    def lines(self, spare: Container[Key] = ()) -> list[bytes]:
        """Return the file's lines, without newlines. Entries in `spare` are marked SPARE."""
        entries = self.entries()
        lines = [dump(["library", FORMAT])]
        for entry_key in sorted(entries, key=_file_order):
            parts = [entry_key[0], *entries[entry_key]]
            lines.append(dump([SPARE, *parts] if entry_key in spare else parts))
        return lines

    def past_the_limits(self) -> Entries:
        """Return the entries that exceed a board's limits.

        An edit that exceeds a limit is refused, so only a merge of two libraries can produce any.
        """
        entries = self.entries()
        keys: list[Key] = [("roll", name) for name in list(self.rolls)[MAX_ROLLS:]]
        keys += [("room", number) for number in sorted(self.rooms)[MAX_ROOMS:]]
        keys += [
            entry_key
            for entry_key, parts in entries.items()
            if _line_size(entry_key, parts) > LONGEST_LINE
        ]
        return {entry_key: entries[entry_key] for entry_key in keys}

    def check_limits(self, before: Entries) -> None:
        """Raise a Problem if the edit since `before` goes past a limit, or further past one."""
        entries = self.entries()
        for kinds, limit, description in (
            (("room",), MAX_ROOMS, "rooms"),
            (("monster", "item"), MAX_HOMEBREW, "homebrew monsters and items"),
            (("roll",), MAX_ROLLS, "saved rolls"),
        ):
            if _count(entries, kinds) > max(limit, _count(before, kinds)):
                raise Problem(f"The limit is {limit:,} {description}.", "Remove some first.")
        for entry_key, parts in entries.items():
            if (
                parts != before.get(entry_key)
                and (size := _line_size(entry_key, parts)) > LONGEST_LINE
            ):
                name = label(entry_key, parts)
                raise Problem(
                    f"{name[0].upper()}{name[1:]} takes {size:,} bytes, and the board's limit is "
                    f"{LONGEST_LINE:,}.",
                    "Shorten its text, or give it fewer kinds of homebrew.",
                )

    def put_monster(self, *monsters: Definition) -> None:
        """Add monsters. Each replaces any of the same name, including the copies in groups."""
        groups = [group for _, group in self._groups()]
        for old, new in _add_or_replace(self.monsters, monsters):
            for group in groups:
                if group[0] == old:
                    group[0] = new

    def put_item(self, item: Definition) -> None:
        """Add an item. It replaces any namesake, with its copies on monsters and in rooms."""
        for old, _ in _add_or_replace(self.items, [item]):
            for room in self.rooms.values():
                room.items[:] = _with_item_replaced(room.items, old, item)
            carriers = [monster for monster in self.monsters if _carries(monster, old)]
            self.put_monster(
                *[
                    [_with_item_replaced(part, old, item) for part in carrier]
                    for carrier in carriers
                ]
            )

    def users_of(self, entry: Definition) -> list[str]:
        """Return the names of the places and monsters that hold this monster or item."""
        users = [place for place, group in self._groups() if group[0] == entry]
        users += [place for place, item in self._room_items() if item == entry]
        users += [monster[0] for monster in self.monsters if _carries(monster, entry)]
        return list(dict.fromkeys(users))

    def monster_names(self, game: Game) -> list[str]:
        return [monster[0] for monster in (*game.bestiary, *self.monsters)]

    def _groups(self) -> list[tuple[str, Group]]:
        """Return (place, group) for each group in a room or on a wandering-monster table."""
        groups = [
            (f"room {number}", group)
            for number, room in self.rooms.items()
            for group in room.foes + room.waiting
        ]
        for level, wandering in self.wandering.items():
            entries = [entry for entry in wandering.entries if entry and isinstance(entry, list)]
            groups += [(wandering_label(level), group) for group in entries]
        return groups

    def _room_items(self) -> list[tuple[str, str | Definition]]:
        """Return (place, item) for each item in a room."""
        return [
            (f"room {room.number}", item) for room in self.rooms.values() for item in room.items
        ]


def _file_order(entry_key: Key) -> tuple[int, str | int]:
    """Return a sort key that orders entries by kind, and rooms by number."""
    kind, identifier = entry_key
    position = ("roll", "monster", "item", "room", "wander").index(kind)
    return position, identifier if kind == "room" else 0


def _count(entries: Entries, kinds: Container[str]) -> int:
    return sum(1 for kind, _ in entries if kind in kinds)


def _carries(monster: Definition, item: Definition) -> bool:
    return any(isinstance(part, list) and item in part for part in monster)


def _with_item_replaced(part: Any, old: Definition, new: Definition) -> Any:
    """Return one part of a monster's definition, with `new` in place of the item `old`."""
    return (
        [new if element == old else element for element in part] if isinstance(part, list) else part
    )


def _add_or_replace(
    definitions: list[Definition], new: Iterable[Definition]
) -> list[tuple[Any, Definition]]:
    """Add `new` to `definitions`, and return (old, new) for each that replaces a namesake."""
    old_by_name = {key(definition[0]): definition for definition in definitions}
    new_by_name = {key(definition[0]): definition for definition in new}
    definitions[:] = (old_by_name | new_by_name).values()
    return [(old_by_name[name], new_by_name[name]) for name in new_by_name if name in old_by_name]


def _line_size(key: Key, parts: list[Any]) -> int:
    """Return the length of an entry's line, in bytes."""
    return len(dump([key[0], *parts]))
