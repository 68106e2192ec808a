"""Rooms, traps and the wandering table: from a DM's words to what the rules take, and back.

Each is tried out on an empty table first, so that the board never meets one that it must refuse.
"""

import re
from typing import Any

from hitdice.library import Group, Library, Room, Trap, name_of
from hitdice.matching import either, fold, matches
from hitdice.prep import numbers
from hitdice.prep.entry import Entry, quoted, suggestion
from hitdice.prep.homebrew import named
from hitdice_rules.common import MOST_ROOM
from hitdice_rules.dice import MOST_DICE, Dice, Generator
from hitdice_rules.game import Game
from hitdice_rules.ledger import Ledger
from hitdice_rules.table import MOST_FOES, Table

ROOM_KEYS = ("number", "name", "foes", "treasure", "traps", "notes")
LONGEST_TITLE = 48
LONGEST_NOTE = 400
NOTHING = "nothing"

_COUNT = r"\d{0,9}[dD]\d{1,9}|\d{1,9}"
_PLURALS = (("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"))
_TRAP_FORMS = {
    "pool": "Write it like 'Hidden pit: 2d6' or 'Darts: harm 1'.",
    "step": "Write it like 'Rockfall: risk +2', 'Whispers: will risk +1' or 'Darts: harm 1'.",
}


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
    return entry.several(key, split=not (isinstance(whole, str) and _monster(whole, game, library)))


def read_group(entry: Entry, given: object, game: Game, library: Library) -> Group:
    """`Owlbear`, `2 Goblins`, `Goblin x2` or `1d4 Kobold`."""
    text = entry.tidy("a foe", given, 60)
    readings = [("1", text)]
    if found := re.fullmatch(rf"({_COUNT})(?: ?[x×*])? (.+)", text):
        readings.append((found[1], found[2]))
    if found := re.fullmatch(rf"(.+?) [x×*] ?({_COUNT})", text):
        readings.append((found[2], found[1]))
    meant = [
        (many, one)
        for many, name in readings
        if (one := _monster(name, game, library, entry.typed))
    ]
    if not meant:
        name = readings[-1][1]
        known = [monster[0] for monster in (*game.bestiary, *library.monsters)]
        if begun := matches(name, known):
            entry.refuse(f"{quoted(name)} could be {either(begun)}", "Give its whole name.")
        remedy = suggestion(name, known, "See `hitdice bestiary`, or define it as a monster.")
        entry.refuse(f"there is no monster {quoted(name)}", remedy)
    many, monster = meant[0]
    pool = numbers.dice(many)
    count = list(pool) if pool else int(many)
    if not 1 <= _most(count) <= MOST_FOES or (pool and pool[1] < 2):
        entry.refuse(f"{quoted(text)} must come to 1 to {MOST_FOES} foes", "Use a count like 1d4.")
    return [monster, count]


def _monster(name: str, game: Game, library: Library, shortened: bool = False) -> Any:
    known = (*game.bestiary, *library.monsters)
    for plural, singular in _PLURALS:
        if name.lower().endswith(plural):
            monster = named(name[: len(name) - len(plural)] + singular, known)
            if monster:
                return monster
    begun = matches(name, known, lambda one: one[0])
    return named(begun[0][0], known) if shortened and len(begun) == 1 else None


def _most(count: int | list[int]) -> int:
    return count if isinstance(count, int) else count[0] * count[1]


def _trap(entry: Entry, given: object, game: Game) -> Trap:
    if not isinstance(given, str):
        entry.refuse(f"a trap must be text, not {quoted(given)}", _TRAP_FORMS[game.name])
    name, _, effect = given.rpartition(":")
    effect = fold(numbers.plain(effect))
    pool = numbers.dice(effect)
    harm = re.fullmatch(r"harm(?: (\d{1,9}))?", effect)
    risk = re.fullmatch(r"(?:(hit|skill|will) )?risk(?: ?([-+]?\d{1,9}))?(,? no harm)?", effect)
    arguments: list[Any]
    if harm:
        verb, arguments = "harm", [int(harm[1] or 1)]
    elif pool and game.name == "pool":
        verb, arguments = "trap", list(pool)
    elif risk and game.name == "step":
        verb, arguments = "risk", [risk[1] or "hit", int(risk[2] or 0)]
        arguments += ["something else"] if risk[3] else []
    else:
        entry.refuse(f"it is unclear what the trap {quoted(given)} does", _TRAP_FORMS[game.name])
    ledger = _trial(game)
    ledger.append(ledger.perform("add", [], _dice()))
    with entry.ruled(f"the trap {quoted(given)}"):
        ledger.perform(verb, [ledger.table.creatures[0].id, *arguments], _dice())
    return [entry.tidy("a trap's name", name.strip() or "Trap"), verb, arguments]


def extra_dice_of(room: Room) -> list[str]:
    """The Skill and Will Dice that its traps call for."""
    return [args[0] for _, verb, args in room.traps if verb == "risk" and args[0] != "hit"]


def entered(table: Table) -> list[int]:
    return [number for number in range(1, MOST_ROOM + 1) if table.has_visited(number)]


def _trial(game: Game) -> Ledger:
    return Ledger.start(game.name, "trial", advanced=True)


def _dice() -> Dice:
    return Dice(Generator(b"trial"))


def group_text(group: Group) -> str:
    if not group:
        return NOTHING
    monster, count = group
    many = count if isinstance(count, int) else f"{count[0]}d{count[1]}"
    return name_of(monster) if count == 1 else f"{many} × {name_of(monster)}"


def trap_text(trap: Trap) -> str:
    name, verb, arguments = trap
    if verb == "trap":
        return f"{name}: {arguments[0]}d{arguments[1]}"
    if verb == "harm":
        return f"{name}: harm {arguments[0]}"
    die = "" if arguments[0] == "hit" else arguments[0] + " "
    return f"{name}: {die}risk {arguments[1]:+d}" + (", no harm" if arguments[2:] else "")


def room_values(room: Room) -> dict[str, Any]:
    """What `read_room` reads back as this room."""
    foes = [group_text(group) for group in room.foes]
    traps = [trap_text(trap) for trap in room.traps]
    return room._asdict() | {"foes": foes, "traps": traps}
