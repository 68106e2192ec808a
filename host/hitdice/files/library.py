"""Adds a file's monsters, items, rooms and rolls to the library, and writes it as TOML."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar

import tomli_w

from hitdice.campaign.library import (
    Amount,
    Definition,
    Library,
    amount_text,
    key,
    purse_of,
)
from hitdice.campaign.maps import Drawing
from hitdice.campaign.random_tables import RandomTable
from hitdice.core.dice import saved
from hitdice.core.dice.notation import MAX_EXPRESSION_LENGTH, parse
from hitdice.core.face_source import fresh_dice
from hitdice.errors import Problem
from hitdice.files import monster_lists, rooms
from hitdice.files.contents import Contents
from hitdice.files.entry import Entry, cell_list, find_by_name, raise_faults
from hitdice.files.game_format import GameFormat
from hitdice.files.maps import drawing_values
from hitdice.files.random_tables.sections import section_values
from hitdice.files.wandering import read_wandering, wandering_json, wandering_texts
from hitdice_rules.game import Game
from hitdice_rules.play import Play
from hitdice_rules.record import FORMAT, dump
from hitdice_rules.rooms import roll_amount

T = TypeVar("T")
_LONGEST_READ = 20_000  # characters in a note that is then shortened
_NOTE_BYTES = 1000  # for a monster's notes. The rest of its line must fit beside them.


def add_to_library(contents: Contents, game: Game, library: Library) -> dict[str, list[Any]]:
    """Add the contents to `library`, and return what was added, by kind.

    Faulty entries are skipped, so the caller must then call `raise_faults` on the entries.
    """
    items = _read_unique(contents.items, lambda entry: _read_item(entry, game), _name_key)
    for item in items:
        library.put_item(item)
    monsters_and_notes = _read_unique(
        monster_lists.choose_and_name(contents.monsters, game, library),
        lambda entry: (_read_monster(entry, game, library), _full_name_and_notes(entry)),
        lambda pair: _name_key(pair[0]),
    )
    monsters = [monster for monster, _ in monsters_and_notes]
    library.put_monster(*monsters)
    library.monster_notes |= {_name_key(monster): notes for monster, notes in monsters_and_notes}
    if items:
        # A changed item may be incompatible with the rest of what an existing monster carries.
        first_item = contents.items[0]  # any entry will do, to carry the fault
        for monster in library.monsters:
            with (
                first_item.collecting_faults(),
                first_item.reporting_refusals(f"{monster[0]} carries a changed item"),
            ):
                game.monster_fields(monster)  # raises Refused if it is invalid
    new_rooms = _read_unique(
        contents.rooms,
        lambda entry: rooms.read_room(entry, game, library),
        lambda room: room.number,
    )
    library.rooms |= {room.number: room for room in new_rooms}
    wandering = _read_unique(
        contents.wandering,
        lambda entry: read_wandering(entry, game, library),
        lambda table: table.level,
    )
    library.wandering |= {table.level: table for table in wandering}
    rolls = _read_unique(contents.rolls, lambda entry: _save_roll(entry, library), key)
    return {
        "rolls": rolls,
        "monsters": [monster[0] for monster in monsters],
        "items": [item[0] for item in items],
        "rooms": [room.number for room in new_rooms],
        **wandering_json(wandering),
    }


def _read_new_name(entry: Entry, built_in: Iterable[Sequence[Any]]) -> str:
    """Return the entry's name, or raise a Problem if a built-in already has that name."""
    name = entry.text("name")
    if existing := find_by_name(name, built_in):
        entry.refuse(f"the game already has {existing}", "Give yours another name.")
    return name


def _read_item(entry: Entry, game: Game) -> Definition:
    _read_new_name(entry, game.items)
    return GameFormat.of(game).read_item(entry)


def _read_monster(entry: Entry, game: Game, library: Library) -> Definition:
    game_format = GameFormat.of(game)
    # "gold" is another heading for "treasure".
    entry.allow_keys(*game_format.monster_keys, "gold", ignore_others=True)
    name = "Unnamed"
    gold: Amount = 0
    with entry.collecting_faults():
        name = _read_new_name(entry, game.bestiary)
    for gold_key in ("treasure", "gold"):
        if gold_key not in entry:
            continue
        with (
            entry.collecting_faults(),
            entry.ignoring_unreadable(gold_key),
            entry.reporting_refusals(gold_key),
        ):
            # Roll the amount once, to check that the rules accept it.
            scratch_play = Play(game.table(game), fresh_dice(), action_id="")
            roll_amount(scratch_play, entry.gold(gold_key))
            gold = entry.gold(gold_key)
    monster = game_format.read_monster(entry, name, library)
    with entry.reporting_refusals():
        game.monster_fields(monster)  # raises Refused if it is invalid
    # A purse is an optional last part of the definition. See `purse_of`.
    return [*monster, {"gold": gold}] if gold else monster


def _full_name_and_notes(entry: Entry) -> list[str]:
    return [*filter(None, [entry.full_name_note]), *_read_notes(entry)]


def _read_notes(entry: Entry) -> list[str]:
    """Return a monster's notes. Those in another program's list are shortened if they must be."""
    given = entry.as_list("notes", split=False)
    if not entry.lenient:
        return [entry.clean_text("a note", note, rooms.LONGEST_NOTE) for note in given]
    with entry.ignoring_unreadable("notes"):
        if len(given) == 1 and isinstance(cell := given[0], str):  # it may be an exported list
            given = cell_list(cell) if cell.startswith('["') else cell.split(" | ")
        texts = [entry.clean_text("a note", note, _LONGEST_READ) for note in given]
        if max(map(len, texts), default=0) > rooms.LONGEST_NOTE or len(dump(texts)) > _NOTE_BYTES:
            entry.remarks["The notes on {} were shortened."] = entry.text("name")
            start = " ".join(texts).encode()[: rooms.LONGEST_NOTE - 1].decode(errors="ignore")
            texts = [start + "…"]
        return texts
    return []


def _save_roll(entry: Entry, library: Library) -> str:
    """Save the entry's dice expression in the library, and return its name."""
    entry.allow_keys("name", "expression")
    name, expression = entry.text("name"), entry.text("expression", longest=MAX_EXPRESSION_LENGTH)
    try:
        return saved.save(library, name, parse(expression)).name
    except Problem as problem:
        # Leave out the lines that point at the fault in the expression.
        entry.refuse(problem.cause.partition(":\n")[0].rstrip("."), problem.remedy)


def _name_key(definition: list[Any]) -> str:
    return key(definition[0])


def _read_unique(
    entries: Iterable[Entry], read: Callable[[Entry], T], identity: Callable[[T], Hashable]
) -> list[T]:
    """Return the result of `read` for each entry that has no faults.

    An entry whose result has the same `identity` as an earlier result gets a fault.
    """
    results: dict[Hashable, T] = {}
    for entry in entries:
        if entry.faults:
            continue
        with entry.collecting_faults():
            result = read(entry)
            raise_faults(entry)
            if identity(result) in results:
                entry.refuse(
                    "the file has it twice", "Delete one of them, or give them different names."
                )
            results[identity(result)] = result
    return list(results.values())


def _monster_values(
    game_format: GameFormat, monster: Definition, library: Library
) -> dict[str, Any]:
    gold = purse_of(monster)
    # A purse is the last part of the definition.
    values = game_format.monster_values(monster[:-1] if gold else monster, library)
    if gold:
        values["treasure"] = gold if isinstance(gold, int) else amount_text(gold)
    if notes := library.notes_on(monster[0]):
        values["notes"] = notes
    return values


def library_values(
    library: Library,
    game: Game,
    tables: Sequence[RandomTable] = (),
    drawings: Sequence[Drawing] = (),
) -> dict[str, Any]:
    """Return the library, random tables and maps as file values, which an import reads back."""
    game_format = GameFormat.of(game)
    rolls = [
        {"name": roll.name, "expression": saved.text_of(roll)} for roll in library.rolls.values()
    ]
    general = library.wandering.get(None)
    level_tables = [
        {"level": table.level, "foes": wandering_texts(table)}
        for table in library.wandering_tables()
        if table is not general
    ]
    return {
        **({"rolls": rolls} if rolls else {}),
        "items": [dict(zip(game_format.item_keys, item, strict=True)) for item in library.items],
        "monsters": [
            _monster_values(game_format, monster, library) for monster in library.monsters
        ],
        "rooms": [
            rooms.room_values(library.rooms[number], game, library)
            for number in sorted(library.rooms)
        ],
        "wandering": wandering_texts(general) if general else None,
        **({"level_wandering": level_tables} if level_tables else {}),
        **({"tables": [section_values(table) for table in tables]} if tables else {}),
        **({"maps": [*map(drawing_values, drawings)]} if drawings else {}),
    }


def library_toml(
    library: Library, game: Game, tables: Sequence[RandomTable], drawings: Sequence[Drawing]
) -> str:
    values = library_values(library, game, tables, drawings)
    parts = [tomli_w.dumps({"version": FORMAT, "game": game.name})]
    for section in ("item", "monster", "room", "roll", "table", "map"):
        for entry in values.get(section + "s", ()):
            # Each entry is dumped alone. tomli_w writes a list of short entries inline, and the DM
            # could not then extend the list with another [[monster]].
            text = tomli_w.dumps({section: {name: entry[name] for name in entry if entry[name]}})
            parts.append(text.replace(f"[{section}]", f"[[{section}]]", 1))
    if values["wandering"]:
        parts.append(tomli_w.dumps({"wandering": {"foes": values["wandering"]}}))
    for table in values.get("level_wandering", ()):
        parts.append(
            tomli_w.dumps({"wandering": {f"level{table['level']}": {"foes": table["foes"]}}})
        )
    return "\n".join(parts)
