"""Converts rooms, with their traps and exits, between a DM's text and the library.

Each is first tried on an empty game table, so that the board never loads one that the rules would
refuse.
"""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from hitdice.campaign.library import (
    DOOR_KINDS,
    OUTSIDE,
    Amount,
    Exit,
    Library,
    Room,
    Trap,
    amount_text,
    exit_text,
    group_text,
)
from hitdice.core import parsing
from hitdice.core.dice import amounts
from hitdice.core.rooms import action_to_spring
from hitdice.files.entry import Entry, quoted, raise_faults
from hitdice.files.game_format import GameFormat
from hitdice.files.groups import group_texts, max_count, read_group, trial_dice, trial_ledger
from hitdice.words import fold, list_text
from hitdice_rules.common import MAX_ROOM
from hitdice_rules.game import Game
from hitdice_rules.holdings import MAX_LOOSE_ITEMS
from hitdice_rules.table import MAX_FOES, Table

ROOM_KEYS = ("number", "name", "foes", "treasure", "traps", "notes", "exits", "items", "waiting")
LONGEST_TITLE = 48
LONGEST_NOTE = 400
_DOOR_SYNONYMS = {"open": "loose", "secret": "hidden"}
_OTHER_EXIT_WORDS = ("door", "to", "room", "the", "and", "outside")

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
    foes = group_texts(entry, "foes", library)
    waiting = group_texts(entry, "waiting", library)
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
        _read_or_default(entry, lambda: GameFormat.of(game).read_room_items(entry, library), []),
        _read_each(entry, waiting, lambda text: read_group(entry, text, game, library)),
    )
    with entry.collecting_faults():
        if len({fold(trap[0]) for trap in room.traps}) < len(room.traps):
            entry.refuse("two of its traps have one name", "Tell them apart.")
    with entry.collecting_faults():
        if len({room.number, *(beyond for beyond, *_ in room.exits)}) <= len(room.exits):
            entry.refuse(
                "each exit must lead to another room", "List each neighbouring room only once."
            )
    with entry.collecting_faults():
        if len(room.items) > MAX_LOOSE_ITEMS:
            entry.refuse(f"the limit is {MAX_LOOSE_ITEMS} items in a room", "Take some out.")
    with entry.collecting_faults(), entry.reporting_refusals():
        max_foes = sum(max_count(group[1]) for group in room.foes)
        if max_foes > MAX_FOES:
            entry.refuse(
                f"it can hold {max_foes} foes, and the limit is {MAX_FOES}", "Take some out."
            )
        trial_ledger(game).perform("enter", room.enter_args(), trial_dice())
    raise_faults(entry)
    return room


def _read_exit(entry: Entry, given: object, game: Game) -> Exit:
    """Read an exit such as 3, `3: locked`, `hidden one-way door to room 3` or `outside`."""
    text, one_way_count = re.subn(r"\b(?:one|1)\W?way\b", " ", fold(str(given)))
    words = re.findall(r"\d{1,9}|[^\W\d]+", text)
    numbers = [int(word) for word in words if word.isdecimal()]
    is_in_range = all(1 <= number <= MAX_ROOM for number in numbers)
    numbers += [OUTSIDE] * words.count("outside")
    doors = [word for word in words if not (word.isdecimal() or word in _OTHER_EXIT_WORDS)]
    doors = [_DOOR_SYNONYMS.get(word, word) for word in doors] or [GameFormat.of(game).default_door]
    if len(numbers) != 1 or not is_in_range or len(doors) > 1 or doors[0] not in DOOR_KINDS:
        entry.refuse(
            f"it is unclear where the exit {quoted(given)} leads, or through what",
            f"Write it like '3: locked', 'outside' or '4: one-way'. "
            f"A door is {list_text(DOOR_KINDS)}.",
        )
    return [*numbers, *doors, 1] if one_way_count else [*numbers, *doors]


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
    harm = re.fullmatch(r"harm(?: (.+))?", effect)
    amount = parsing.try_parse(amounts.prepared_amount, harm[1] or "1") if harm else None
    action = game_format.read_trap(effect) if amount is None else ("harm", [amount])
    if not action:
        cause = f"it is unclear what the trap {quoted(given)} does"
        entry.refuse(cause, f"Write it like {game_format.trap_examples}.")
    verb, arguments = action
    ledger = trial_ledger(game)
    ledger.append(ledger.perform("add", [], trial_dice()))
    with entry.reporting_refusals(f"the trap {quoted(given)}"):
        victim_ids = [ledger.table.creatures[0].id]
        ledger.perform(*action_to_spring(["", verb, arguments], victim_ids), trial_dice())
    return [entry.clean_text("a trap's name", name.strip() or "Trap"), verb, arguments]


def check_traps(table: Table, rooms: list[Room]) -> None:
    """Raise a Problem if a trap in these rooms needs a house rule that is off."""
    for room in rooms:
        GameFormat.of(table.game).check_traps(table, room)


def unprepared_rooms(library: Library) -> list[int]:
    """Return the numbers of rooms that exits lead to, but that are not in the library."""
    destinations = {number for room in library.rooms.values() for number, *_ in room.exits}
    return sorted(destinations - library.rooms.keys() - {OUTSIDE})


def visited_rooms(table: Table) -> list[int]:
    """Return the numbers of the rooms that the party has entered."""
    return [number for number in range(1, MAX_ROOM + 1) if table.has_visited(number)]


def room_values(room: Room, game: Game, library: Library) -> dict[str, Any]:
    """Return the room as file values, which `read_room` can read back."""
    game_format = GameFormat.of(game)
    traps = []
    for name, verb, arguments in room.traps:
        if verb == "harm":
            effect = f"harm {amount_text(arguments[0])}"
        else:
            effect = game_format.trap_effect(verb, arguments)
        traps.append(f"{name}: {effect}")
    return room._asdict() | {
        "foes": [group_text(group) for group in room.foes],
        "treasure": room.treasure if isinstance(room.treasure, int) else amount_text(room.treasure),
        "traps": traps,
        "exits": [exit_text(room_exit) for room_exit in room.exits],
        "items": game_format.room_item_values(room.items, library),
        "waiting": [group_text(group) for group in room.waiting],
    }
