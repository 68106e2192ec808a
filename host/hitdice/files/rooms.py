"""Converts rooms, traps and the wandering-monster table between a DM's text and the library.

Each is first tried on an empty game table, so that the board never loads one that the rules would
refuse.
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
from hitdice.files.entry import Entry, find_by_name, quoted, raise_faults, suggestion
from hitdice.files.game_format import GameFormat
from hitdice.words import fold, list_text
from hitdice_rules.common import MAX_ROOM
from hitdice_rules.dice import Dice, Generator
from hitdice_rules.game import Game
from hitdice_rules.ledger import Ledger
from hitdice_rules.record import MAX_DICE
from hitdice_rules.table import MAX_FOES, Table

ROOM_KEYS = ("number", "name", "foes", "treasure", "traps", "notes", "exits")
LONGEST_TITLE = 48
LONGEST_NOTE = 400
_DOOR_SYNONYMS = {"open": "loose", "secret": "hidden"}

T = TypeVar("T")


def _read_each(entry: Entry, values: list[Any], read: Callable[[Any], T]) -> list[T]:
    """Return the result of `read` for each value. Failures become faults of the entry."""
    results = []
    for value in values:
        with entry.collecting_faults():
            results.append(read(value))
    return results


def _read_or_default(entry: Entry, read: Callable[[], T], default: T) -> T:
    """Return the result of `read`. If it fails, record the fault and return `default`."""
    with entry.collecting_faults():
        return read()
    return default


def read_room(entry: Entry, game: Game, library: Library) -> Room:
    """Return the room that the entry describes, or raise Faults with all of its errors."""
    entry.allow_keys(*ROOM_KEYS)
    foes = _group_texts(entry, "foes", game, library)
    traps = entry.as_list("traps", split=False)
    notes = entry.as_list("notes", split=False)
    no_treasure: Amount = 0
    room = Room(
        _read_or_default(entry, lambda: entry.integer("number"), 1),
        _read_or_default(entry, lambda: entry.text("name", "", LONGEST_TITLE), ""),
        _read_each(entry, foes, lambda text: read_group(entry, text, game, library)),
        _read_or_default(entry, lambda: entry.gold("treasure"), no_treasure),
        _read_each(entry, traps, lambda text: _read_trap(entry, text, game)),
        _read_each(entry, notes, lambda text: entry.clean_text("a note", text, LONGEST_NOTE)),
        _read_each(entry, entry.as_list("exits"), lambda text: _read_exit(entry, text, game)),
    )
    with entry.collecting_faults():
        if len({fold(trap[0]) for trap in room.traps}) < len(room.traps):
            entry.refuse("two of its traps have one name", "Tell them apart.")
    with entry.collecting_faults():
        if len({room.number, *(destination for destination, _ in room.exits)}) <= len(room.exits):
            entry.refuse("each exit must lead to another room", "Give each room beyond it once.")
    with entry.collecting_faults(), entry.reporting_refusals():
        max_foes = sum(_max_count(group[1]) for group in room.foes)
        if max_foes > MAX_FOES:
            entry.refuse(
                f"it can hold {max_foes} foes, and the limit is {MAX_FOES}", "Take some out."
            )
        _trial_ledger(game).perform("enter", room.enter_args(), _trial_dice())
    raise_faults(entry)
    return room


def _read_exit(entry: Entry, given: object, game: Game) -> list[Any]:
    """Return [room number, door] for an exit such as 3, `3: locked` or `locked door to room 3`."""
    words = re.findall(r"\d{1,9}|[^\W\d]+", fold(str(given)))
    numbers = [int(word) for word in words if word.isdecimal()]
    doors = [word for word in words if not (word.isdecimal() or word in ("door", "to", "room"))]
    doors = [_DOOR_SYNONYMS.get(word, word) for word in doors] or [GameFormat.of(game).default_door]
    if (
        len(numbers) != 1
        or not 1 <= numbers[0] <= MAX_ROOM
        or len(doors) > 1
        or doors[0] not in DOORS
    ):
        entry.refuse(
            f"it is unclear where the exit {quoted(given)} leads, or through what",
            f"Write it like '3: locked'. A door is {list_text(DOORS)}.",
        )
    return [*numbers, *doors]


def read_wandering(entry: Entry, game: Game, library: Library) -> list[Group]:
    """Return the wandering-monster table: a group for each face of a die, or [] for no foes."""
    entry.allow_keys("foes")
    groups = []
    for text in _group_texts(entry, "foes", game, library):
        is_nothing = isinstance(text, str) and fold(text) in (NOTHING, "none", "-", "")
        with entry.collecting_faults():
            groups.append([] if is_nothing else read_group(entry, text, game, library))
    raise_faults(entry)
    if not 2 <= len(groups) <= MAX_DICE:
        entry.refuse(
            f"a die needs 2 to {MAX_DICE} entries, one for each face",
            f"An entry is like '1d4 Goblin', or '{NOTHING}'.",
        )
    return groups


def _group_texts(entry: Entry, key: str, game: Game, library: Library) -> list[Any]:
    """Return the key's groups of foes, unparsed. A homebrew monster's name is never split."""
    value = entry.raw(key, [])
    is_one_name = isinstance(value, str) and find_by_name(value, library.monsters)
    return entry.as_list(key, split=not is_one_name)


def read_group(entry: Entry, given: object, game: Game, library: Library) -> Group:
    """Return [monster, count], and the gold of each if stated, for a group of foes.

    Examples are `Owlbear`, `2 Goblins`, `Goblin x2` and `1d4+1 Kobolds with 2d6 gold`.
    """
    text = entry.clean_text("a foe", given, 80)
    known = library.monster_names(game)
    gold = []
    carrying = re.fullmatch(r"(?i)(.+) (?:with|carrying) (.*\d.*?(?:gold|gp))(?: each)?", text)
    if carrying and text not in known:
        text = carrying[1]
        gold = [Entry(entry.where, {"gold": carrying[2]}).gold("gold")]
    parsed_count, name = parsing.count_and_name(text, known, entry.typed)
    candidates = matches(name, known)
    full_name = candidates[0] if entry.typed and len(candidates) == 1 else name
    monster = find_by_name(full_name, (*game.bestiary, *library.monsters))
    if not monster and candidates:
        entry.refuse(f"{quoted(name)} could be {list_text(candidates)}", "Give its whole name.")
    if not monster:
        remedy = suggestion(name, known, "See `hitdice bestiary`, or define it as a monster.")
        entry.refuse(f"there is no monster {quoted(name)}", remedy)
    count: Amount = 1
    if isinstance(parsed_count, tuple):
        count = list(parsed_count)
    elif parsed_count is not None:
        count = parsed_count
    if not 1 <= _max_count(count) <= MAX_FOES or (isinstance(count, list) and count[1] < 2):
        entry.refuse(f"{quoted(text)} must come to 1 to {MAX_FOES} foes", "Use a count like 1d4.")
    with entry.reporting_refusals(quoted(given)):
        _trial_ledger(game).perform("enter", [1, "", [[monster, count, *gold]]], _trial_dice())
    return [monster, count, *gold]


def _max_count(count: Amount) -> int:
    """Return the most foes that a count can be: a number, or [dice, sides] with any bonus."""
    return count if isinstance(count, int) else count[0] * count[1] + sum(count[3:])


def _read_trap(entry: Entry, given: object, game: Game) -> Trap:
    """Return [name, verb, arguments] for a trap such as `Darts: harm 1`."""
    game_format = GameFormat.of(game)
    if not isinstance(given, str):
        entry.refuse(
            f"a trap must be text, not {quoted(given)}",
            f"Write it like {game_format.trap_examples}.",
        )
    name, _, effect = given.rpartition(":")
    effect = fold(parsing.normalise(effect))
    harm = re.fullmatch(r"harm(?: (\d{1,9}))?", effect)
    action = ("harm", [int(harm[1] or 1)]) if harm else game_format.read_trap(effect)
    if not action:
        cause = f"it is unclear what the trap {quoted(given)} does"
        entry.refuse(cause, f"Write it like {game_format.trap_examples}.")
    verb, arguments = action
    ledger = _trial_ledger(game)
    ledger.append(ledger.perform("add", [], _trial_dice()))
    with entry.reporting_refusals(f"the trap {quoted(given)}"):
        ledger.perform(verb, [ledger.table.creatures[0].id, *arguments], _trial_dice())
    return [entry.clean_text("a trap's name", name.strip() or "Trap"), verb, arguments]


def check_traps(table: Table, rooms: list[Room]) -> None:
    """Raise a Problem if a trap in these rooms needs a house rule that is off."""
    for room in rooms:
        GameFormat.of(table.game).check_traps(table, room)


def unprepared_rooms(library: Library) -> list[int]:
    """Return the numbers of rooms that exits lead to, but that are not in the library."""
    destinations = {number for room in library.rooms.values() for number, _ in room.exits}
    return sorted(destinations - library.rooms.keys())


def visited_rooms(table: Table) -> list[int]:
    """Return the numbers of the rooms that the party has entered."""
    return [number for number in range(1, MAX_ROOM + 1) if table.has_visited(number)]


def _trial_ledger(game: Game) -> Ledger:
    return Ledger.start(game.name, "trial", advanced=True)


def _trial_dice() -> Dice:
    return Dice(Generator(b"trial"))


def room_values(room: Room, game: Game) -> dict[str, Any]:
    """Return the room as file values, which `read_room` can read back."""
    game_format = GameFormat.of(game)
    traps = []
    for name, verb, arguments in room.traps:
        if verb == "harm":
            effect = f"harm {arguments[0]}"
        else:
            effect = game_format.trap_effect(verb, arguments)
        traps.append(f"{name}: {effect}")
    return room._asdict() | {
        "foes": [group_text(group) for group in room.foes],
        "treasure": room.treasure if isinstance(room.treasure, int) else amount_text(room.treasure),
        "traps": traps,
        "exits": [f"{destination}: {door}" for destination, door in room.exits],
    }
