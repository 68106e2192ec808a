"""A room's exits, and which of their doors the party has come through (C2 in docs/rules.md).

An exit is [room, door], followed by 1 if it is one-way. Room 0 is the outside. `Table.opened` lists
the open doors, oldest first, each followed by a space. "3-4 " is open from both sides, and has the
lower number first. "4>3 " is a one-way door from room 4.
"""

from hitdice_rules import const
from hitdice_rules.table import DOORS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_rules.play import Play
    from hitdice_rules.record import Changes
    from hitdice_rules.table import Table

    Exit = list[Any]

_MAX_OPEN = const(200)  # doors. That keeps `Table.opened` under 2 KB.


def _doors_of(table: "Table", room: int) -> list[tuple[str, int, int]]:
    """Return each open door to or from a room, with the two rooms that it joins.

    The text is searched, since splitting 200 doors would take 7 KB of a board's RAM.
    """
    opened = table.opened
    found = []
    index = opened.find(str(room))
    while index >= 0:
        after = opened.find(" ", index) + 1
        door = opened[opened.rfind(" ", 0, index) + 1 : after]
        start, end = map(int, door.replace(">", "-").split("-"))
        if room in (start, end):
            found.append((door, start, end))
        index = opened.find(str(room), after)
    return found


def exits_now(table: "Table", room: int, exits: "list[Exit]") -> "list[Exit]":
    """Return a room's exits, with "open" for each door that the party has come through.

    Such a door leads back too, even if only the room beyond lists it, unless it is one-way.
    """
    opened = []  # the rooms to which an open door leads from this one
    for door, start, end in _doors_of(table, room):
        if start == room:
            opened.append(end)
        elif "-" in door:
            opened.append(start)
    listed = [exit[0] for exit in exits]
    exits = exits + [[beyond, ""] for beyond in opened if beyond not in listed]
    return [[exit[0], "open"] + exit[2:] if exit[0] in opened else exit for exit in exits]


def door_to(table: "Table", room: int, exits: "list[Exit]", exits_back: "list[Exit]") -> list[int]:
    """Return the `door` argument of an action that takes the party to `room`.

    `exits` are those of the party's room, and `exits_back` those of `room`. The argument is the
    party's room, followed by 1 if the door is one-way, or is empty if no door joins the two.
    """
    for exit in exits:
        if exit[0] == room:
            return [table.room] + exit[2:]
    for exit in exits_back:
        if exit[0] == table.room and not exit[2:]:
            return [table.room]
    return []


def open_door(play: "Play", door: list[int], room: int) -> None:
    """Open the door by which the party is about to go to `room`. `door` is from `door_to`.

    After a merge or an amendment the party may come from another room, and then no door opens.
    """
    table = play.table
    if door[:1] == [table.room] and "opened" in table.FIELDS:
        rooms = table.room, room
        text = "%d>%d " % rooms if door[1:] else "%d-%d " % (min(rooms), max(rooms))
        play.apply(door_changes(table, text, is_open=True))
        if table.opened.count(" ") > _MAX_OPEN:
            oldest = table.opened[: table.opened.find(" ") + 1]
            play.apply(door_changes(table, oldest, is_open=False))


def close_doors(play: "Play", room: int) -> None:
    """Close every door that leads to or from a room."""
    for door, _, _ in _doors_of(play.table, room):
        play.apply(door_changes(play.table, door, is_open=False))


def door_changes(table: "Table", door: str, is_open: bool) -> "Changes":
    """Return the change that opens or closes a door, or no change if it is so already."""
    index = (" " + table.opened).find(" " + door)
    if is_open:
        return [DOORS, len(table.opened), "", door] if index < 0 else []
    return [DOORS, index, door, ""] if index >= 0 else []
