"""Rooms, traps and the wandering table: from a DM's words to what the rules take, and back.

Each is tried out on an empty table first, so that the board never meets one that it must refuse.
"""

import re
from typing import Any

from hitdice.campaign.library import NOTHING, Group, Library, Room, Trap, group_text
from hitdice.core import parsing
from hitdice.core.matching import matches
from hitdice.files.entry import Entry, named, quoted, suggestion
from hitdice.files.games import Files
from hitdice.words import either, fold
from hitdice_rules.common import MOST_ROOM
from hitdice_rules.dice import Dice, Generator
from hitdice_rules.game import Game
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import MOST_DICE
from hitdice_rules.table import MOST_FOES, Table

ROOM_KEYS = ("number", "name", "foes", "treasure", "traps", "notes")
LONGEST_TITLE = 48
LONGEST_NOTE = 400


def read_room(entry: Entry, game: Game, library: Library) -> Room:
    entry.allow(*ROOM_KEYS)
    room = Room(
        entry.whole("number"),
        entry.text("name", "", LONGEST_TITLE),
        [read_group(entry, text, game, library) for text in _groups(entry, "foes", game, library)],
        entry.whole("treasure", 0),
        [_trap(entry, text, game) for text in entry.several("traps", split=False)],
        [entry.tidy("a note", note, LONGEST_NOTE) for note in entry.several("notes", split=False)],
    )
    if len({fold(trap[0]) for trap in room.traps}) < len(room.traps):
        entry.refuse("two of its traps have one name", "Tell them apart.")
    most = sum(_most(count) for _, count in room.foes)
    if most > MOST_FOES:
        entry.refuse(f"it can hold {most} foes, and the limit is {MOST_FOES}", "Take some out.")
    with entry.ruled():
        _trial(game).perform("enter", room.entering(), _dice())
    return room


def read_wandering(entry: Entry, game: Game, library: Library) -> list[Group]:
    entry.allow("foes")
    table = []
    for text in _groups(entry, "foes", game, library):
        is_nothing = isinstance(text, str) and fold(text) in (NOTHING, "none", "-", "")
        table.append([] if is_nothing else read_group(entry, text, game, library))
    if not 2 <= len(table) <= MOST_DICE:
        entry.refuse(
            f"a die needs 2 to {MOST_DICE} entries, one for each face",
            f"An entry is like '1d4 Goblin', or '{NOTHING}'.",
        )
    return table


def _groups(entry: Entry, key: str, game: Game, library: Library) -> list[Any]:
    whole = entry.raw(key, [])
    return entry.several(key, split=not (isinstance(whole, str) and named(whole, library.monsters)))


def read_group(entry: Entry, given: object, game: Game, library: Library) -> Group:
    """`Owlbear`, `2 Goblins`, `Goblin x2` or `1d4 Kobold`."""
    text = entry.tidy("a foe", given, 60)
    known = library.monster_names(game)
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
    if not 1 <= _most(count) <= MOST_FOES or (isinstance(count, list) and count[1] < 2):
        entry.refuse(f"{quoted(text)} must come to 1 to {MOST_FOES} foes", "Use a count like 1d4.")
    return [monster, count]


def _most(count: int | list[int]) -> int:
    return count if isinstance(count, int) else count[0] * count[1]


def _trap(entry: Entry, given: object, game: Game) -> Trap:
    files = Files.of(game)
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
        Files.of(table.game).check_traps(table, room)


def entered(table: Table) -> list[int]:
    return [number for number in range(1, MOST_ROOM + 1) if table.has_visited(number)]


def _trial(game: Game) -> Ledger:
    return Ledger.start(game.name, "trial", advanced=True)


def _dice() -> Dice:
    return Dice(Generator(b"trial"))


def room_values(room: Room, game: Game) -> dict[str, Any]:
    """What `read_room` reads back as this room."""
    effect = Files.of(game).trap_effect
    traps = [
        f"{name}: {f'harm {arguments[0]}' if verb == 'harm' else effect(verb, arguments)}"
        for name, verb, arguments in room.traps
    ]
    return room._asdict() | {"foes": [group_text(group) for group in room.foes], "traps": traps}
