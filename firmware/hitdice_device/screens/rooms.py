"""The rooms that the DM prepared. Until one is entered, only its number is shown."""

from hitdice_device.screens.labels import creature_label
from hitdice_device.storage import library
from hitdice_device.ui.menu import Menu, open_rows
from hitdice_device.ui.page import Page
from hitdice_rules.refusal import Refused
from hitdice_rules.story import answer_text
from hitdice_rules.table import FOE, PARTY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_device.ui.menu import Row
    from hitdice_device.ui.state import Ui


def choose_room(ui: "Ui") -> None:
    folder, table = ui.folder, ui.table
    rooms = library.rooms(folder)
    if not rooms:
        raise Refused("There are no rooms", "Prepare them on the laptop, and sync.")

    here = dict(rooms).get(table.room)
    doors = dict(_exits(library.read(folder, here))) if here is not None else {}
    # A hidden door is offered only once the party has been beyond it.
    doors = {n: door for n, door in doors.items() if door != "hidden" or table.has_visited(n)}
    exits = [room for room in rooms if room[0] in doors]
    rooms = exits + [room for room in rooms if room not in exits]

    def label(room: tuple[int, int]) -> tuple[str, str]:
        number, place = room
        door = doors[number] + " door" if number in doors else ""
        if not table.has_visited(number):
            return "Room %d" % number, door
        name = "%d %s" % (number, library.read(folder, place)[1])
        mark = b"[%d," % number
        guarded = [one for one in table.remembered if one.startswith(mark) and one.endswith(b"]]")]
        return (
            name,
            "foes" if guarded else "here" if number == table.room else "→✓" if door else "✓",
        )

    def enter(room: tuple[int, int]) -> None:
        ui.act("enter", library.read(folder, room[1])[:4])

    # The cursor starts on the first unvisited exit, or else on the next unvisited room.
    visited = int(table.visited, 16)
    unseen = [at for at, room in enumerate(rooms) if not visited >> room[0] & 1]
    onward = [at for at in unseen if at < len(exits)] or ([0] if exits else [])
    onward += [at for at in unseen if rooms[at][0] > table.room]
    ui.open(Menu(ui, "Which room?", rooms, label, enter, (onward + unseen + [0])[0], "enter"))


def _exits(room: "list[Any]") -> "Any":
    return room[6] if room[6:] else []


def open_room(ui: "Ui") -> None:
    folder, table = ui.folder, ui.table
    place = dict(library.rooms(folder)).get(table.room)
    if place is None:
        raise Refused("This room is no longer prepared")
    room = library.read(folder, place)
    number, name, _, _, traps, notes = room[:6]
    title = "%d %s" % (number, name)
    if table.treasure:
        notes.append("Treasure: %d gold" % table.treasure)
    notes += ["On the floor: " + answer_text(item) for item in table.floor]
    notes += ["To room %d: %s" % tuple(one) for one in _exits(room)]
    rows: list[Row] = [("Notes", "", lambda: ui.open(Page(ui, title, notes or ["None"])))]
    open_rows(ui, title, rows + [_trap_row(ui, trap) for trap in traps])


def _trap_row(ui: "Ui", trap: "list[Any]") -> "Row":
    name, verb, args = trap

    def spring() -> None:
        victims = ui.table.standing(PARTY) + ui.table.standing(FOE)
        if not victims:
            raise Refused("There is nobody to spring it")
        rows: list[Row] = [
            creature_label(ui, one) + (ui.act, verb, [one.id] + args) for one in victims
        ]
        if len(victims) > 1:
            rows.append(("Several…", "", ui.ask, "spring", [trap]))
        open_rows(ui, name + ": on whom?", rows)

    return name, "trap", spring
