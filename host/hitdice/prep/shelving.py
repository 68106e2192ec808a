"""Puts a file's monsters, items and rooms into the library, and writes the library as TOML."""

import json
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from hitdice.library import Library, key
from hitdice.prep import homebrew, rooms
from hitdice.prep.documents import FORMAT, Contents
from hitdice.prep.entry import Entry
from hitdice_rules.game import Game
from hitdice_rules.refusal import Refused

Thing = TypeVar("Thing")


def shelve(contents: Contents, game: Game, library: Library) -> dict[str, list[Any]]:
    """Change `library`, and say what went in. After a Problem, throw the library away."""
    items = _each_once(contents.items, lambda e: homebrew.read_item(e, game), _by_name)
    for item in items:
        library.put_item(item)
    monsters = _each_once(
        contents.monsters, lambda entry: homebrew.read_monster(entry, game, library), _by_name
    )
    for monster in monsters:
        library.put_monster(monster)
    # A changed item may no longer go with the rest of what an older monster carries.
    for monster in library.monsters if items else ():
        try:
            game.monster(monster)
        except Refused as refusal:
            contents.items[0].refuse(f"{monster[0]} carries a changed item: {refusal.reason}")
    new_rooms = _each_once(
        contents.rooms, lambda entry: rooms.read_room(entry, game, library), lambda r: r.number
    )
    library.rooms |= {room.number: room for room in new_rooms}
    if contents.wandering:
        library.wandering = rooms.read_wandering(contents.wandering, game, library)
    library.lines()
    return {
        "monsters": [monster[0] for monster in monsters],
        "items": [item[0] for item in items],
        "rooms": [room.number for room in new_rooms],
        "wandering": [rooms.group_text(g) for g in library.wandering if contents.wandering],
    }


def _by_name(definition: list[Any]) -> str:
    return key(definition[0])


def _each_once(
    entries: Iterable[Entry], read: Callable[[Entry], Thing], identity: Callable[[Thing], Hashable]
) -> list[Thing]:
    things: dict[Hashable, Thing] = {}
    for entry in entries:
        thing = read(entry)
        if identity(thing) in things:
            entry.refuse("the file has it twice", "Delete one of them, or tell them apart.")
        things[identity(thing)] = thing
    return list(things.values())


def library_values(library: Library, game: Game) -> dict[str, Any]:
    """What `shelve` reads back as this library."""
    return {
        "items": [homebrew.item_values(item) for item in library.items],
        "monsters": [homebrew.monster_values(one, game, library) for one in library.monsters],
        "rooms": [rooms.room_values(library.rooms[number]) for number in sorted(library.rooms)],
        "wandering": [rooms.group_text(group) for group in library.wandering] or None,
    }


def library_toml(library: Library, game: Game) -> str:
    values = library_values(library, game)
    lines = [f"version = {FORMAT}", f'game = "{game.name}"']
    for section in ("item", "monster", "room"):
        for entry in values[section + "s"]:
            lines += ["", f"[[{section}]]"]
            lines += [f"{name} = {_toml(value)}" for name, value in entry.items() if value]
    if library.wandering:
        lines += ["", "[wandering]", f"foes = {_toml(values['wandering'])}"]
    return "\n".join(lines) + "\n"


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name} = {_toml(one)}" for name, one in value.items()) + "}"
    if not isinstance(value, list):
        return json.dumps(value, ensure_ascii=False)  # TOML spells these as JSON does
    parts = [_toml(one) for one in value]
    if sum(map(len, parts)) < 70:
        return f"[{', '.join(parts)}]"
    return "[\n" + "".join(f"    {part},\n" for part in parts) + "]"
