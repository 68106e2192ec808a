"""The rooms that the DM prepared. Until one is entered, only its number is shown."""

from hitdice_device import library
from hitdice_device.screens.labels import creature_label
from hitdice_device.screens.menu import Menu, open_rows
from hitdice_device.screens.page import Page
from hitdice_rules.refusal import Refused
from hitdice_rules.table import FOE, PARTY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_device.screens.menu import Row
    from hitdice_device.ui import Ui


def choose_room(ui: "Ui") -> None:
    folder, table = ui.folder, ui.table
    rooms = library.rooms(folder)
    if not rooms:
        raise Refused("There are no rooms", "Prepare them on the laptop, and sync.")

    def label(room: tuple[int, int]) -> tuple[str, str]:
        number, place = room
        if not table.has_visited(number):
            return "Room %d" % number, ""
        name = library.read(folder, place)[1]
        return "%d %s" % (number, name), "here" if number == table.room else "✓"

    def enter(room: tuple[int, int]) -> None:
        ui.act("enter", library.read(folder, room[1])[:4])

    visited = int(table.visited, 16)
    unseen = [at for at, room in enumerate(rooms) if not visited >> room[0] & 1]
    onward = [at for at in unseen if rooms[at][0] > table.room]
    ui.open(Menu(ui, "Which room?", rooms, label, enter, (onward + unseen + [0])[0], "enter"))


def open_room(ui: "Ui") -> None:
    folder = ui.folder
    place = dict(library.rooms(folder)).get(ui.table.room)
    if place is None:
        raise Refused("This room is no longer prepared")
    number, name, _, treasure, traps, notes = library.read(folder, place)[:6]
    title = "%d %s" % (number, name)
    if treasure:
        notes = notes + ["Treasure: %d gold" % treasure]
    rows: list[Row] = [("Notes", "", lambda: ui.open(Page(ui, title, notes or ["None"])))]
    open_rows(ui, title, rows + [_trap_row(ui, trap) for trap in traps])


def _trap_row(ui: "Ui", trap: "list[Any]") -> "Row":
    name, verb, args = trap

    def spring() -> None:
        victims = ui.table.standing(PARTY) + ui.table.standing(FOE)
        if not victims:
            raise Refused("There is nobody to spring it")
        ui.open(
            Menu(
                ui,
                name + ": on whom?",
                victims,
                lambda victim: creature_label(ui, victim),
                lambda victim: ui.act(verb, [victim.id] + args),
            )
        )

    return name, "trap", spring


def wander(ui: "Ui") -> None:
    folder = ui.folder
    ui.act("wander", library.read(folder, library.places(folder, "wander")[0])[:1])
