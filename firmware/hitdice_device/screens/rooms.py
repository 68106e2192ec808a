"""The rooms that the DM prepared. Until one is entered, only its number is shown."""

from hitdice_device.screens.labels import creature_label
from hitdice_device.storage import library
from hitdice_device.ui.menu import Menu, open_rows
from hitdice_device.ui.page import Page
from hitdice_rules import const
from hitdice_rules.doors import door_to, exits_now
from hitdice_rules.names import item_name
from hitdice_rules.refusal import Refused
from hitdice_rules.table import FOE, PARTY
from hitdice_rules.titles import name_of_group

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_device.ui.menu import Row
    from hitdice_device.ui.state import Ui

_EXITS = const(6)  # their index in a room's line. The room's items and waiting creatures follow.


def _read_room(ui: "Ui", place: "int | None") -> "list[Any]":
    """Return a room's line, with its optional last parts filled in. With no place, it is empty."""
    room = [0, "", [], 0, [], [], [], [], []]
    if place is not None:
        line = library.read(ui.folder, place)
        room[: len(line)] = line
    return room


def choose_room(ui: "Ui") -> None:
    table = ui.table
    rooms = library.rooms(ui.folder)
    if not rooms:
        raise Refused("There are no rooms", "Prepare them on the laptop, and sync.")

    prepared_exits = _read_room(ui, dict(rooms).get(table.room))[_EXITS]
    # A hidden door is offered only once it is open.
    doors = {
        exit[0]: exit[1]
        for exit in exits_now(table, table.room, prepared_exits)
        if exit[1] != "hidden"
    }
    exits = [room for room in rooms if room[0] in doors]
    if table.room and 0 in doors and ui.game.find("leave"):
        exits.append((0, 0))  # the outside
    rooms = exits + [room for room in rooms if room not in exits]

    def label(room: tuple[int, int]) -> tuple[str, str]:
        number, place = room
        door = doors.get(number, "")
        if not (number and table.has_visited(number)):
            return "Room %d" % number if number else "Outside", door and door + " door"
        name = "%d %s" % (number, _read_room(ui, place)[1])
        mark = b"[%d," % number
        if [one for one in table.remembered if one.startswith(mark) and one.endswith(b"]]")]:
            return name, "foes"
        return name, "here" if number == table.room else door or "✓"

    def enter(room: tuple[int, int]) -> None:
        number, place = room
        line = _read_room(ui, place if number else None)
        door = door_to(table, number, prepared_exits, line[_EXITS])
        if number:
            ui.act("enter", line[:4] + line[_EXITS + 1 :] + [door])
        else:
            ui.ask("leave", [door])

    # The cursor starts on the first unvisited exit, or else on the next unvisited room.
    visited = int(table.visited, 16) | 1  # bit 0 stands for the outside here
    unseen = [at for at, room in enumerate(rooms) if not visited >> room[0] & 1]
    onward = [at for at in unseen if at < len(exits)] or ([0] if exits and exits[0][0] else [])
    onward += [at for at in unseen if rooms[at][0] > table.room]
    ui.open(Menu(ui, "Which room?", rooms, label, enter, (onward + unseen + [0])[0], "enter"))


def open_room(ui: "Ui") -> None:
    """Open the menu of the party's room: its notes, traps, waiting creatures and loose items."""
    table = ui.table
    place = dict(library.rooms(ui.folder)).get(table.room)
    if place is None:
        raise Refused("This room is no longer prepared")
    number, name, _, _, traps, notes, exits, _, _ = _read_room(ui, place)
    title = "%d %s" % (number, name)
    if table.treasure:
        notes.append("Treasure: %d gold" % table.treasure)
    notes += ["On the floor: " + item_name(item) for item in table.floor]
    for beyond, door, *is_one_way in exits_now(table, number, exits):
        where = "To room %d" % beyond if beyond else "Outside"
        notes.append("%s: %s%s" % (where, door, ", one-way" if is_one_way else ""))
    rows: list[Row] = [("Notes", "", lambda: ui.open(Page(ui, title, notes or ["None"])))]
    rows += [_trap_row(ui, trap) for trap in traps]
    for group in table.waiting:
        rows.append((name_of_group(group), "reveal", ui.act, "reveal", [number, [group]]))
    rows += [(item_name(item), "take", _choose_taker, ui, item_name(item)) for item in table.floor]
    open_rows(ui, title, rows)


def _choose_taker(ui: "Ui", name: str) -> None:
    rows: list[Row] = [
        creature_label(ui, one) + (ui.act, "take", [one.id, name])
        for one in ui.table.standing(PARTY)
    ]
    if not rows:
        raise Refused("There is nobody to choose for that")
    open_rows(ui, "Who takes %s?" % name, rows)


def wander(ui: "Ui") -> None:
    """Roll on the wandering-monster table of the party's level, or else on the general one."""
    args = None
    for place in library.places(ui.folder, "wander"):
        entries, count, level = (library.read(ui.folder, place) + [None, None])[:3]
        if (ui.table.room and level == ui.table.room // 100) or (level is None and not args):
            args = [entries, count]
    if not args:
        raise Refused("There is no wandering-monster table", "Only other levels have one.")
    ui.act("wander", args)


def _trap_row(ui: "Ui", trap: "list[Any]") -> "Row":
    name, verb, args = trap

    def spring() -> None:
        victims = ui.table.standing(PARTY) + ui.table.standing(FOE)
        if not victims:
            raise Refused("There is nobody to spring it")
        rows: list[Row] = []
        for one in victims:
            if args and isinstance(args[0], list):  # only `spring` rolls an amount of harm
                rows.append(creature_label(ui, one) + (ui.act, "spring", [trap, [one.id]]))
            else:
                rows.append(creature_label(ui, one) + (ui.act, verb, [one.id] + args))
        if len(victims) > 1:
            rows.append(("Several…", "", ui.ask, "spring", [trap]))
        open_rows(ui, name + ": on whom?", rows)

    return name, "trap", spring
