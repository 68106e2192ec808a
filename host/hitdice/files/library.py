"""Puts a file's monsters, items and rooms into the library, and writes the library as TOML."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, TypeVar

import tomli_w

from hitdice.campaign.library import (
    Amount,
    Definition,
    Library,
    amount_text,
    group_text,
    key,
    purse_of,
)
from hitdice.core.dice import saved
from hitdice.core.dice.notation import LONGEST, parse
from hitdice.core.face_source import fresh_dice
from hitdice.errors import Problem
from hitdice.files import rooms
from hitdice.files.documents import Contents
from hitdice.files.entry import Entry, check, named
from hitdice.files.game_format import GameFormat
from hitdice_rules.game import Game
from hitdice_rules.play import Play
from hitdice_rules.record import FORMAT
from hitdice_rules.rooms import roll_amount

Thing = TypeVar("Thing")


def stock(contents: Contents, game: Game, library: Library) -> dict[str, list[Any]]:
    """Change `library`, and say what went in. Faulty entries are passed over: `check` them."""
    items = _each_once(contents.items, lambda e: _item(e, game), _by_name)
    for item in items:
        library.put_item(item)
    monsters = _each_once(contents.monsters, lambda entry: _monster(entry, game, library), _by_name)
    library.put_monster(*monsters)
    # A changed item may no longer go with the rest of what an older monster carries.
    for monster in library.monsters if items else ():
        with (
            contents.items[0].trying(),
            contents.items[0].ruled(f"{monster[0]} carries a changed item"),
        ):
            game.monster_fields(monster)
    new_rooms = _each_once(
        contents.rooms, lambda entry: rooms.read_room(entry, game, library), lambda r: r.number
    )
    library.rooms |= {room.number: room for room in new_rooms}
    if contents.wandering:
        with contents.wandering.trying():
            library.wandering = rooms.read_wandering(contents.wandering, game, library)
    rolls = _each_once(contents.rolls, lambda entry: _roll(entry, library), key)
    return {
        "rolls": rolls,
        "monsters": [monster[0] for monster in monsters],
        "items": [item[0] for item in items],
        "rooms": [room.number for room in new_rooms],
        "wandering": [group_text(g) for g in library.wandering if contents.wandering],
    }


def _new_name(entry: Entry, built_in: Iterable[Sequence[Any]]) -> str:
    name = entry.text("name")
    if named(name, built_in):
        entry.refuse(f"the game already has {named(name, built_in)}", "Give yours another name.")
    return name


def _item(entry: Entry, game: Game) -> Definition:
    _new_name(entry, game.items)
    return GameFormat.of(game).read_item(entry)


def _monster(entry: Entry, game: Game, library: Library) -> Definition:
    files = GameFormat.of(game)
    entry.allow(*files.monster_keys, "gold", others=True)
    name = "Unnamed"
    gold: Amount = 0
    with entry.trying():
        name = _new_name(entry, game.bestiary)
    for word in filter(entry.__contains__, ("treasure", "gold")):
        with entry.trying(), entry.if_readable(word), entry.ruled(word):
            roll_amount(Play(game.table(game), fresh_dice(), ""), entry.gold(word))
            gold = entry.gold(word)
    monster = files.read_monster(entry, name, library)
    with entry.ruled():
        game.monster_fields(monster)
    return monster + [{"gold": gold}] * bool(gold)


def _roll(entry: Entry, library: Library) -> str:
    entry.allow("name", "expression")
    name, typed = entry.text("name"), entry.text("expression", longest=LONGEST)
    try:
        return saved.save(library, name, parse(typed)).name
    except Problem as problem:
        entry.refuse(problem.cause.partition(":\n")[0].rstrip("."), problem.remedy)


def _by_name(definition: list[Any]) -> str:
    return key(definition[0])


def _each_once(
    entries: Iterable[Entry], read: Callable[[Entry], Thing], identity: Callable[[Thing], Hashable]
) -> list[Thing]:
    things: dict[Hashable, Thing] = {}
    for entry in entries:
        if entry.faults:
            continue
        with entry.trying():
            thing = read(entry)
            check(entry)
            if identity(thing) in things:
                entry.refuse("the file has it twice", "Delete one of them, or tell them apart.")
            things[identity(thing)] = thing
    return list(things.values())


def _monster_values(files: GameFormat, monster: Definition, library: Library) -> dict[str, Any]:
    gold = purse_of(monster)
    values = files.monster_values(monster[:-1] if gold else monster, library)
    return values | (
        {"treasure": gold if isinstance(gold, int) else amount_text(gold)} if gold else {}
    )


def library_values(library: Library, game: Game) -> dict[str, Any]:
    """What `stock` reads back as this library."""
    files = GameFormat.of(game)
    rolls = [{"name": one.name, "expression": saved.text_of(one)} for one in library.rolls.values()]
    return {
        **({"rolls": rolls} if rolls else {}),
        "items": [dict(zip(files.item_keys, item, strict=True)) for item in library.items],
        "monsters": [_monster_values(files, one, library) for one in library.monsters],
        "rooms": [
            rooms.room_values(library.rooms[number], game) for number in sorted(library.rooms)
        ],
        "wandering": [group_text(group) for group in library.wandering] or None,
    }


def library_toml(library: Library, game: Game) -> str:
    values = library_values(library, game)
    parts = [tomli_w.dumps({"version": FORMAT, "game": game.name})]
    for section in ("item", "monster", "room", "roll"):
        for entry in values.get(section + "s", ()):
            # As a list, short entries would go inline, and the DM could add no [[monster]] to them.
            table = tomli_w.dumps({section: {name: entry[name] for name in entry if entry[name]}})
            parts.append(table.replace(f"[{section}]", f"[[{section}]]", 1))
    if library.wandering:
        parts.append(tomli_w.dumps({"wandering": {"foes": values["wandering"]}}))
    return "\n".join(parts)
