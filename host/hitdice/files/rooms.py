"""Rooms, traps and the wandering table: from a DM's words to what the rules take, and back.

Each is tried out on an empty table first, so that the board never meets one that it must refuse.
"""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from hitdice.campaign.library import (
    DOORS,
    NOTHING,
    Amount,
    Group,
    Library,
    Room,
    Trap,
    amount_text,
    group_text,
)
from hitdice.core import parsing
from hitdice.core.matching import matches
from hitdice.files.entry import Entry, check, named, quoted, suggestion
from hitdice.files.game_format import GameFormat
from hitdice.words import either, fold
from hitdice_rules.common import MAX_ROOM
from hitdice_rules.dice import Dice, Generator
from hitdice_rules.game import Game
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import MAX_DICE
from hitdice_rules.table import MAX_FOES, Table

ROOM_KEYS = ("number", "name", "foes", "treasure", "traps", "notes", "exits")
LONGEST_TITLE = 48
LONGEST_NOTE = 400
_DOOR_WORDS = {"open": "loose", "secret": "hidden"}

T = TypeVar("T")


def _each(entry: Entry, given: list[Any], read: Callable[[Any], T]) -> list[T]:
    """Those that can be read. The others are among the entry's faults."""
    found = []
    for one in given:
        with entry.trying():
            found.append(read(one))
    return found


def read_room(entry: Entry, game: Game, library: Library) -> Room:
    entry.allow(*ROOM_KEYS)
    foes = _groups(entry, "foes", game, library)
    room = Room(
        [*_each(entry, ["number"], entry.whole), 1][0],
        [*_each(entry, ["name"], lambda key: entry.text(key, "", LONGEST_TITLE)), ""][0],
        _each(entry, foes, lambda text: read_group(entry, text, game, library)),
        [*_each(entry, ["treasure"], entry.gold), 0][0],
        _each(entry, entry.several("traps", False), lambda text: _trap(entry, text, game)),
        _each(
            entry, entry.several("notes", False), lambda n: entry.tidy("a note", n, LONGEST_NOTE)
        ),
        _each(entry, entry.several("exits"), lambda text: _exit(entry, text, game)),
    )
    with entry.trying():
        if len({fold(trap[0]) for trap in room.traps}) < len(room.traps):
            entry.refuse("two of its traps have one name", "Tell them apart.")
    with entry.trying():
        if len({room.number, *(beyond for beyond, _ in room.exits)}) <= len(room.exits):
            entry.refuse("each exit must lead to another room", "Give each room beyond it once.")
    with entry.trying(), entry.ruled():
        most = sum(_most(group[1]) for group in room.foes)
        if most > MAX_FOES:
            entry.refuse(f"it can hold {most} foes, and the limit is {MAX_FOES}", "Take some out.")
        _trial(game).perform("enter", room.entering(), _dice())
    check(entry)
    return room


def _exit(entry: Entry, given: object, game: Game) -> list[Any]:
    """3, `3: locked` or `locked door to room 3`."""
    words = re.findall(r"\d{1,9}|[^\W\d]+", fold(str(given)))
    numbers = [int(word) for word in words if word.isdecimal()]
    door = [word for word in words if not (word.isdecimal() or word in ("door", "to", "room"))]
    door = [_DOOR_WORDS.get(word, word) for word in door] or [GameFormat.of(game).usual_door]
    if len(numbers) != 1 or not 1 <= numbers[0] <= MAX_ROOM or door[1:] or door[0] not in DOORS:
        entry.refuse(
            f"it is unclear where the exit {quoted(given)} leads, or through what",
            f"Write it like '3: locked'. A door is {either(DOORS)}.",
        )
    return [*numbers, *door]


def read_wandering(entry: Entry, game: Game, library: Library) -> list[Group]:
    entry.allow("foes")
    table = []
    for text in _groups(entry, "foes", game, library):
        is_nothing = isinstance(text, str) and fold(text) in (NOTHING, "none", "-", "")
        with entry.trying():
            table.append([] if is_nothing else read_group(entry, text, game, library))
    check(entry)
    if not 2 <= len(table) <= MAX_DICE:
        entry.refuse(
            f"a die needs 2 to {MAX_DICE} entries, one for each face",
            f"An entry is like '1d4 Goblin', or '{NOTHING}'.",
        )
    return table


def _groups(entry: Entry, key: str, game: Game, library: Library) -> list[Any]:
    whole = entry.raw(key, [])
    return entry.several(key, split=not (isinstance(whole, str) and named(whole, library.monsters)))


def read_group(entry: Entry, given: object, game: Game, library: Library) -> Group:
    """`Owlbear`, `2 Goblins`, `Goblin x2` or `1d4+1 Kobolds with 2d6 gold`."""
    text, known, gold = entry.tidy("a foe", given, 80), library.monster_names(game), []
    carrying = re.fullmatch(r"(?i)(.+) (?:with|carrying) (.*\d.*?(?:gold|gp))(?: each)?", text)
    if carrying and text not in known:
        text, gold = carrying[1], [Entry(entry.where, {"gold": carrying[2]}).gold("gold")]
    many, name = parsing.group(text, known, entry.typed)
    begun = matches(name, known)
    whole = begun[0] if entry.typed and len(begun) == 1 else name
    monster = named(whole, (*game.bestiary, *library.monsters))
    if not monster and begun:
        entry.refuse(f"{quoted(name)} could be {either(begun)}", "Give its whole name.")
    if not monster:
        remedy = suggestion(name, known, "See `hitdice bestiary`, or define it as a monster.")
        entry.refuse(f"there is no monster {quoted(name)}", remedy)
    count = list(many) if isinstance(many, tuple) else 1 if many is None else many
    if not 1 <= _most(count) <= MAX_FOES or (isinstance(count, list) and count[1] < 2):
        entry.refuse(f"{quoted(text)} must come to 1 to {MAX_FOES} foes", "Use a count like 1d4.")
    with entry.ruled(quoted(given)):
        _trial(game).perform("enter", [1, "", [[monster, count, *gold]]], _dice())
    return [monster, count, *gold]


def _most(count: Amount) -> int:
    return count if isinstance(count, int) else count[0] * count[1] + sum(count[3:])


def _trap(entry: Entry, given: object, game: Game) -> Trap:
    files = GameFormat.of(game)
    if not isinstance(given, str):
        entry.refuse(
            f"a trap must be text, not {quoted(given)}", f"Write it like {files.trap_forms}."
        )
    name, _, effect = given.rpartition(":")
    effect = fold(parsing.plain(effect))
    harm = re.fullmatch(r"harm(?: (\d{1,9}))?", effect)
    action = ("harm", [int(harm[1] or 1)]) if harm else files.read_trap(effect)
    if not action:
        cause = f"it is unclear what the trap {quoted(given)} does"
        entry.refuse(cause, f"Write it like {files.trap_forms}.")
    verb, arguments = action
    ledger = _trial(game)
    ledger.append(ledger.perform("add", [], _dice()))
    with entry.ruled(f"the trap {quoted(given)}"):
        ledger.perform(verb, [ledger.table.creatures[0].id, *arguments], _dice())
    return [entry.tidy("a trap's name", name.strip() or "Trap"), verb, arguments]


def check_traps(table: Table, rooms: list[Room]) -> None:
    for room in rooms:
        GameFormat.of(table.game).check_traps(table, room)


def dead_ends(library: Library) -> list[int]:
    beyond = {number for room in library.rooms.values() for number, _ in room.exits}
    return sorted(beyond - library.rooms.keys())


def entered(table: Table) -> list[int]:
    return [number for number in range(1, MAX_ROOM + 1) if table.has_visited(number)]


def _trial(game: Game) -> Ledger:
    return Ledger.start(game.name, "trial", advanced=True)


def _dice() -> Dice:
    return Dice(Generator(b"trial"))


def room_values(room: Room, game: Game) -> dict[str, Any]:
    """What `read_room` reads back as this room."""
    effect = GameFormat.of(game).trap_effect
    traps = [
        f"{name}: {f'harm {arguments[0]}' if verb == 'harm' else effect(verb, arguments)}"
        for name, verb, arguments in room.traps
    ]
    return room._asdict() | {
        "foes": [group_text(group) for group in room.foes],
        "treasure": room.treasure if isinstance(room.treasure, int) else amount_text(room.treasure),
        "traps": traps,
        "exits": [f"{beyond}: {door}" for beyond, door in room.exits],
    }
