"""Finds a prepared room, and says what is in it now."""

from itertools import groupby
from typing import NamedTuple

from hitdice.campaign.library import Library, Room, amount_text, group_text
from hitdice.core import matching
from hitdice.errors import Problem
from hitdice.words import either, times
from hitdice_rules import exact, rooms
from hitdice_rules.names import item_name
from hitdice_rules.table import FOE, Creature, Table


def room_number(library: Library, typed: str) -> int:
    if typed.strip().isdecimal() and len(typed) < 10:
        return int(typed)
    remedy = "`hitdice room` lists them."
    return matching.pick(typed, library.rooms.values(), "room", lambda r: r.name, remedy).number


def find_room(library: Library, typed: str | None, here: int = 0) -> Room:
    """By its number or its name, or else the room that the party is in."""
    if typed is None and not here:
        raise Problem("The party is in no room.", "Name one, or run `hitdice room enter` first.")
    wanted = here if typed is None else room_number(library, typed)
    if wanted not in library.rooms:
        known = either(sorted(library.rooms))
        remedy = f"Choose from {known}." if known else "Prepare it with `hitdice room add`."
        raise Problem(f"There is no room {wanted}.", remedy)
    return library.rooms[wanted]


class Present(NamedTuple):
    gold: int
    items: list[str]
    foes: list[Creature]


def present(table: Table, number: int) -> Present | None:
    """None until it has been entered: it has what was prepared."""
    if not table.has_visited(number):
        return None
    things, foes = rooms.contents(table, number) if table.rooms == "remember" else (Creature(), [])
    gold, items = exact.whole(things.gold), things.items
    if table.room == number:
        gold, items, foes = gold + table.treasure, items + table.floor, foes + table.standing(FOE)
    return Present(gold, [item_name(item) for item in items], foes)


def has_left_room(table: Table) -> bool:
    """Whether the party fled from its room or lost it, and so must enter it again."""
    return not table.in_fight() and rooms.find(table, table.room) >= 0


def left_behind(table: Table, number: int) -> str:
    """The foes that keep a room, and its things if it has no foes or the party has gone on."""
    left = present(table, number)
    if not left:
        return ""
    parts = foes_text(table, left.foes)
    if table.room != number or (has_left_room(table) and not left.foes):
        parts += left.items + [f"{left.gold:,} gold"] * bool(left.gold)
    return f"Left in room {number}: {either(parts, 'and')}." if parts else ""


def foes_text(table: Table, foes: list[Creature]) -> list[str]:
    """2 × Goblin 1d6, Grukk 1d10 (wounded)."""
    texts = []
    for (_, dice, hurt), alike in groupby(foes, lambda one: _look(table, one)):
        first, *others = alike
        name = times(len(others) + 1, first.kind) if others else first.name
        texts.append(f"{name} {dice}" + " (wounded)" * hurt)
    return texts


def _look(table: Table, foe: Creature) -> tuple[str, str, bool]:
    whole, dice = table.creature_from_row(foe.row()), table.game.dice_of(foe)
    table.game.reset_for_fight(whole, True)
    return foe.kind, dice, dice != table.game.dice_of(whole)


def foes_and_gold(table: Table, room: Room) -> tuple[list[str], str]:
    """Its foes and its gold, in words."""
    now = present(table, room.number)
    gold = now.gold if now else room.treasure
    foes = foes_text(table, now.foes) if now else [group_text(group) for group in room.foes]
    return foes, (f"{gold:,}" if isinstance(gold, int) else amount_text(gold)) if gold else ""
