"""The rooms that the DM prepared. Until one is entered, only its number is shown."""

from hitdice_device import library
from hitdice_device.screens.labels import dice_text
from hitdice_device.screens.menu import Menu, open_rows
from hitdice_device.screens.screen import Page
from hitdice_rules.refusal import Refused
from hitdice_rules.table import FOE, PARTY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from hitdice_device.app import App
    from hitdice_device.screens.menu import Row


def choose_room(app: "App") -> None:
    folder, table = app.hardware.folder, app.table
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
        app.act("enter", library.read(folder, room[1])[:4])

    visited = int(table.visited, 16)
    unseen = [at for at, room in enumerate(rooms) if not visited >> room[0] & 1]
    onward = [at for at in unseen if rooms[at][0] > table.room]
    app.open(Menu(app, "Which room?", rooms, label, enter, (onward + unseen + [0])[0], "enter"))


def open_room(app: "App") -> None:
    folder = app.hardware.folder
    place = dict(library.rooms(folder)).get(app.table.room)
    if place is None:
        raise Refused("This room is no longer prepared")
    number, name, _, treasure, traps, notes = library.read(folder, place)[:6]
    title = "%d %s" % (number, name)
    if treasure:
        notes = notes + ["Treasure: %d gold" % treasure]
    rows: list[Row] = [("Notes", "", lambda: app.open(Page(app, title, notes or ["None"])))]
    open_rows(app, title, rows + [_trap_row(app, trap) for trap in traps])


def _trap_row(app: "App", trap: "list[Any]") -> "Row":
    name, verb, args = trap

    def spring() -> None:
        victims = app.table.standing(PARTY) + app.table.standing(FOE)
        if not victims:
            raise Refused("There is nobody to spring it")
        app.open(
            Menu(
                app,
                name + ": on whom?",
                victims,
                lambda victim: (victim.name, dice_text(app, victim)),
                lambda victim: app.act(verb, [victim.id] + args),
            )
        )

    return name, "trap", spring


def wander(app: "App") -> None:
    folder = app.hardware.folder
    app.act("wander", library.read(folder, library.places(folder, "wander")[0])[:1])
