"""Finds a room that the DM has prepared, and describes what it holds at this point in play."""

from itertools import groupby
from typing import Any, NamedTuple

from hitdice.campaign.library import (
    OUTSIDE,
    Amount,
    Exit,
    Group,
    Library,
    Room,
    Trap,
    amount_text,
    group_text,
)
from hitdice.core import matching
from hitdice.errors import Problem
from hitdice.words import list_text, times
from hitdice_rules import doors, exact, rooms
from hitdice_rules.names import item_name
from hitdice_rules.table import FOE, Creature, Table


def room_number(library: Library, typed: str) -> int:
    """Return the number that was typed, or the number of the room whose name matches."""
    if typed.strip().isdecimal() and len(typed) < 10:  # longer digits are no room number
        return int(typed)
    remedy = "`hitdice room` lists them."
    found = matching.pick(typed, library.rooms.values(), "room", lambda room: room.name, remedy)
    return found.number


def find_room(library: Library, typed: str | None, here: int = 0) -> Room:
    """Return the room with the typed number or name, or else `here`, the party's room."""
    if typed is None and not here:
        raise Problem("The party is in no room.", "Name one, or run `hitdice room enter` first.")
    wanted = here if typed is None else room_number(library, typed)
    if wanted not in library.rooms:
        known = list_text(sorted(library.rooms))
        remedy = f"Choose from {known}." if known else "Prepare it with `hitdice room add`."
        raise Problem(f"There is no room {wanted}.", remedy)
    return library.rooms[wanted]


class RoomContents(NamedTuple):
    gold: int
    items: list[str]
    foes: list[Creature]
    waiting: list[Group]


def current_contents(table: Table, number: int) -> RoomContents | None:
    """Return the gold, items and creatures that are in a room.

    Return None if the room has never been entered, since it then holds what was prepared.
    """
    if not table.has_visited(number):
        return None
    holder, foes = (
        rooms.contents(table, number) if table.rooms == "remember" else (rooms.Holder(), [])
    )
    gold = exact.whole(holder.gold)
    items, waiting = holder.items, holder.waiting
    if table.room == number:  # add what is in play
        gold += table.treasure
        items = items + table.floor
        foes = foes + table.standing(FOE)
        waiting = waiting + table.waiting
    return RoomContents(gold, [item_name(item) for item in items], foes, waiting)


def current_exits(library: Library, table: Table, number: int) -> list[Exit]:
    """Return the exits of a room, or of the outside, with "open" as the door of each that is."""
    return doors.exits_now(table, number, _prepared_exits(library, number))


def _prepared_exits(library: Library, number: int) -> list[Exit]:
    return library.rooms[number].exits if number in library.rooms else []


def action_to_enter(library: Library, table: Table, number: int) -> tuple[str, list[Any]]:
    """Return the verb and args of the action that takes the party to a room, or OUTSIDE."""
    exits, exits_back = _prepared_exits(library, table.room), _prepared_exits(library, number)
    door = doors.door_to(table, number, exits, exits_back)
    if number == OUTSIDE:
        return "leave", [door]
    return "enter", [*library.rooms[number].enter_args(), door]


def has_left_room(table: Table) -> bool:
    """Return whether the party fled from its room or lost there, and so must enter it again."""
    # A room is among the remembered ones only while the party is away from it.
    return not table.in_fight() and rooms.find(table, table.room) >= 0


def require_party_in_room(table: Table) -> None:
    """Raise a Problem unless the party is in a room, and has not fled from it."""
    if not table.room:
        raise Problem("The party is in no room.", "Run `hitdice room enter` first.")
    if has_left_room(table):
        remedy = f"Run `hitdice room enter {table.room}`."
        raise Problem(f"The party has left room {table.room}.", remedy)


def left_behind(table: Table, number: int) -> str:
    """Return a sentence on what remains in a room, or "" if there is nothing to say.

    It lists the foes. It also lists the items and gold if the party is in another room, or has left
    this one with no foes in it.
    """
    contents = current_contents(table, number)
    if not contents:
        return ""
    parts = foes_text(table, contents.foes)
    if table.room != number or (has_left_room(table) and not contents.foes):
        parts += contents.items
        if contents.gold:
            parts.append(f"{contents.gold:,} gold")
    return f"Left in room {number}: {list_text(parts, 'and')}." if parts else ""


def foes_text(table: Table, foes: list[Creature]) -> list[str]:
    """Describe each run of similar foes, as in `2 × Goblin 1d6` or `Grukk 1d10 (wounded)`."""
    texts = []
    for (_, dice, is_wounded), alike in groupby(foes, lambda foe: _grouping_key(table, foe)):
        first, *others = alike
        name = times(len(others) + 1, first.kind) if others else first.name
        texts.append(f"{name} {dice} (wounded)" if is_wounded else f"{name} {dice}")
    return texts


def _grouping_key(table: Table, foe: Creature) -> tuple[str, str, bool]:
    """Return a foe's kind, its dice as text, and whether it is wounded."""
    healed = table.creature_from_row(foe.row())
    dice = table.game.dice_of(foe)
    table.game.reset_for_fight(healed, healed=True)
    return foe.kind, dice, dice != table.game.dice_of(healed)


def items_and_waiting(table: Table, room: Room) -> tuple[list[str], list[str]]:
    """Return text for a room's items and waiting creatures, as `foes_and_gold` does."""
    contents = current_contents(table, room.number) or room
    return [*map(item_name, contents.items)], [*map(group_text, contents.waiting)]


def foes_and_gold(table: Table, room: Room) -> tuple[list[str], str]:
    """Return text for a room's foes and gold: as they stand, or as prepared if never entered."""
    contents = current_contents(table, room.number)
    gold: Amount
    if contents:
        gold = contents.gold
        foes = foes_text(table, contents.foes)
    else:
        gold = room.treasure
        foes = [group_text(group) for group in room.foes]
    if not gold:
        return foes, ""
    gold_text = f"{gold:,}" if isinstance(gold, int) else amount_text(gold)
    return foes, gold_text


def action_to_spring(trap: Trap, victim_ids: list[str]) -> tuple[str, list[Any]]:
    """Return the verb and args that spring a trap on these creatures."""
    _, verb, arguments = trap
    is_harm_rolled = verb == "harm" and isinstance(arguments[0], list)
    if len(victim_ids) == 1 and not is_harm_rolled:
        return verb, victim_ids + arguments
    return "spring", [trap, victim_ids]
